package io.outboxee.it.upgrade.api;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.filter.JavadocLikePackageFilter;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiMethod;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javassist.CtMethod;
import javassist.Modifier;
import javassist.bytecode.AnnotationDefaultAttribute;

/**
 * Finds what could keep a program for one version from compiling or linking with the next. All jars
 * of a version count as one, so a class may move between modules.
 */
final class ApiBreaks {
  private static final List<String> NOT_API =
      List.of("*.internal", "*.support", "io.outboxee.node", "io.outboxee.spi");

  private final Map<String, Set<String>> breaks = new TreeMap<>();

  private ApiBreaks() {}

  /**
   * The reasons for each broken element, by its name as the changelog writes it: {@code Type},
   * {@code Type.FIELD}, {@code Type.method(String, int)} or {@code new Type(String)}.
   */
  static Map<String, Set<String>> between(
      List<File> older, List<File> newer, List<File> thirdParties) {
    var options = new JarArchiveComparatorOptions();
    options.setAccessModifier(AccessModifier.PROTECTED);
    options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
    options.setOldClassPath(classPath(older, thirdParties));
    options.setNewClassPath(classPath(newer, thirdParties));
    options.getFilters().getIncludes().add(new JavadocLikePackageFilter("io.outboxee", false));
    for (String name : NOT_API) {
      options.getFilters().getExcludes().add(new JavadocLikePackageFilter(name, false));
    }
    var found = new ApiBreaks();
    new JarArchiveComparator(options).compare(archives(older), archives(newer)).forEach(found::add);
    return found.breaks;
  }

  private void add(JApiClass type) {
    String name = simpleName(type.getFullyQualifiedName());
    add(name, type);
    if (type.getChangeStatus() != JApiChangeStatus.REMOVED) {
      add(name, type.getSuperclass());
      type.getInterfaces().forEach(it -> add(name, it));
      type.getFields().forEach(it -> add(name + "." + it.getName(), it));
      type.getMethods().forEach(it -> addMethod(name + "." + it.getName() + parameters(it), it));
      type.getConstructors().forEach(it -> add("new " + name + parameters(it), it));
    }
  }

  /** Corrects japicmp, which misses type arguments and objects to optional elements. */
  private void addMethod(String name, JApiMethod method) {
    Optional<CtMethod> older = method.getOldMethod();
    Optional<CtMethod> newer = method.getNewMethod();
    if (older.isEmpty() && newer.filter(ApiBreaks::hasDefaultValue).isPresent()) {
      return;
    }
    add(name, method);
    if (older.filter(ApiBreaks::isVisible).isPresent()
        && newer.isPresent()
        && !signature(older.get()).equals(signature(newer.get()))) {
      add(name, "SIGNATURE_CHANGED");
    }
  }

  private void add(String name, JApiCompatibility element) {
    element.getCompatibilityChanges().stream()
        .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
        .forEach(change -> add(name, change.getType().name()));
  }

  private void add(String name, String reason) {
    breaks.computeIfAbsent(name, first -> new TreeSet<>()).add(reason);
  }

  private static boolean isVisible(CtMethod method) {
    return Modifier.isPublic(method.getModifiers()) || Modifier.isProtected(method.getModifiers());
  }

  private static boolean hasDefaultValue(CtMethod element) {
    return element.getAttribute(AnnotationDefaultAttribute.tag) != null;
  }

  private static String signature(CtMethod method) {
    return requireNonNullElse(method.getGenericSignature(), method.getSignature());
  }

  private static String parameters(JApiBehavior behavior) {
    return behavior.getParameters().stream()
        .map(parameter -> simpleName(parameter.getType()))
        .collect(joining(", ", "(", ")"));
  }

  private static String simpleName(String binaryName) {
    return binaryName.substring(binaryName.lastIndexOf('.') + 1).replace('$', '.');
  }

  private static List<String> classPath(List<File> own, List<File> thirdParties) {
    return Stream.concat(own.stream(), thirdParties.stream()).map(File::getPath).toList();
  }

  private static List<JApiCmpArchive> archives(List<File> jars) {
    return jars.stream().map(jar -> new JApiCmpArchive(jar, jar.getName())).toList();
  }
}
