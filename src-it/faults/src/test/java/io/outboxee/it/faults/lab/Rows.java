package io.outboxee.it.faults.lab;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives each row a {@link Lab} on the shared {@link Stage}, and enters it in the {@link Table}. */
final class Rows implements BeforeEachCallback, AfterEachCallback, ParameterResolver {
  private static final Namespace NAMESPACE = Namespace.create(Rows.class);

  private Lab lab;
  private Instant start;

  @Override
  public void beforeEach(ExtensionContext context) {
    start = Instant.now();

    Stage stage = shared(context).getOrComputeIfAbsent(Stage.class);
    String name = context.getRequiredTestMethod().getName() + "-" + servers(context);
    lab = new Lab(stage, Path.of("target", "rows", name).toAbsolutePath());
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Lab.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return lab;
  }

  @Override
  public void afterEach(ExtensionContext context) {
    boolean passed = false;
    boolean reusable = false;
    try {
      reusable = lab.end(context.getExecutionException().isEmpty());
      passed = context.getExecutionException().isEmpty();
    } finally {
      if (!reusable) {
        shared(context).remove(Stage.class, Stage.class).close();
      }
      var test = context.getRequiredTestMethod();
      shared(context)
          .getOrComputeIfAbsent(Table.class)
          .add(
              new Table.Line(
                  test.getAnnotation(Row.class).value(),
                  test.getName(),
                  test.isAnnotationPresent(OnBothServers.class) ? servers(context) : lab.servers(),
                  passed,
                  Duration.between(start, Instant.now()),
                  lab.figures()));
    }
  }

  private static String servers(ExtensionContext context) {
    return context.getRequiredTestMethod().isAnnotationPresent(OnBothServers.class)
        ? context.getDisplayName().toLowerCase(Locale.ROOT)
        : "mixed";
  }

  private static ExtensionContext.Store shared(ExtensionContext context) {
    return context.getRoot().getStore(NAMESPACE);
  }
}
