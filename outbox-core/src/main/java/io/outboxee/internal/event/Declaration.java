package io.outboxee.internal.event;

import io.outboxee.Durable;
import io.outboxee.Subscription;
import io.outboxee.internal.consumer.ConsumerSettings;
import io.outboxee.internal.consumer.ConsumerSpec;
import io.outboxee.internal.consumer.Router;
import io.outboxee.spi.Settings;
import io.outboxee.spi.runtime.DurableMethod;
import io.outboxee.spi.store.Interest;
import io.outboxee.spi.store.Registration;
import io.outboxee.support.Limits;
import io.outboxee.support.reflect.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * A consumer as its code declares it, checked and ready for {@link Events#consumer}. Making one
 * needs no bean and no database, so its mistakes are found at deployment.
 */
public final class Declaration {

  private final Registration registration;
  private final ConsumerSettings settings;
  private final List<Target> targets;

  private Declaration(Registration registration, ConsumerSettings settings, List<Target> targets) {
    this.registration = registration;
    this.settings = settings;
    this.targets = targets;
  }

  /** Joins methods into consumers. Every mistake goes to {@link Settings#refuse}. */
  public static List<Declaration> of(
      Collection<DurableMethod> methods, Catalog catalog, Settings settings) {
    Map<String, List<DurableMethod>> byName = new TreeMap<>();
    methods.stream()
        .sorted(Comparator.comparing(DurableMethod::toString))
        .forEach(
            method ->
                byName
                    .computeIfAbsent(method.durable().value(), name -> new ArrayList<>())
                    .add(method));
    Map<String, DurableMethod> owners = new HashMap<>();
    List<Declaration> declarations = new ArrayList<>();
    byName.forEach(
        (name, group) -> {
          group.forEach(method -> claimNames(method, owners, settings));
          join(name, group, catalog, settings).ifPresent(declarations::add);
        });
    return declarations;
  }

  /** The consumer of a subscription. */
  static Declaration of(
      Subscription<?> subscription, Target target, Catalog catalog, Settings settings) {
    String name = subscription.name();
    checkOptions(List.of(name), subscription.concurrency(), subscription.maxAttempts());
    checkTopics(target);
    if (!target.isRaw()) {
      checkType(target.type(), catalog);
    }
    return new Declaration(
        new Registration(
            name, List.of(), target.interest(catalog), subscription.from(), subscription.isLocal()),
        ConsumerSettings.read(settings)
            .forConsumer(settings, name, subscription.concurrency(), subscription.maxAttempts()),
        List.of(target));
  }

  /** Whether one of its methods takes events of this class, on some topic. */
  public boolean observes(Class<?> type) {
    return targets.stream().anyMatch(target -> target.type().isAssignableFrom(type));
  }

  /** The consumer's name. */
  public String name() {
    return registration.name();
  }

  ConsumerSpec toSpec(Function<List<Target>, Router> router) {
    return new ConsumerSpec(registration, settings, router.apply(targets));
  }

  private static Optional<Declaration> join(
      String name, List<DurableMethod> group, Catalog catalog, Settings settings) {
    List<Target> targets = new ArrayList<>();
    for (DurableMethod method : group) {
      Durable durable = method.durable();
      attempt(
          method,
          settings,
          () -> checkOptions(method.names(), durable.concurrency(), durable.maxAttempts()));
      attempt(
          method,
          settings,
          () -> {
            Target target = Target.of(method);
            checkTopics(target);
            checkType(target.type(), catalog);
            targets.add(target);
          });
    }
    ConsumerSettings own =
        ConsumerSettings.read(settings)
            .forConsumer(
                settings,
                name,
                agreed(group, "concurrency", Durable::concurrency, settings),
                agreed(group, "maxAttempts", Durable::maxAttempts, settings));
    List<String> formerly =
        group.stream()
            .flatMap(method -> method.names().stream())
            .filter(former -> !former.equals(name))
            .distinct()
            .toList();
    Durable.From from =
        group.stream().anyMatch(method -> method.durable().from() == Durable.From.OLDEST_RETAINED)
            ? Durable.From.OLDEST_RETAINED
            : Durable.From.NOW;
    return targets.stream()
        .map(target -> target.interest(catalog))
        .reduce(Interest::union)
        .map(interest -> new Registration(name, formerly, interest, from, false))
        .map(registration -> new Declaration(registration, own, List.copyOf(targets)));
  }

  private static void claimNames(
      DurableMethod method, Map<String, DurableMethod> owners, Settings settings) {
    for (String name : method.names()) {
      DurableMethod first = owners.computeIfAbsent(name, unused -> method);
      if (first.beanClass() != method.beanClass()
          || !first.durable().value().equals(method.durable().value())) {
        settings.refuse(
            method.mistake(
                ("The name '%s' is taken by %s. Give each consumer its own names, or put the"
                        + " methods of one consumer in one bean.")
                    .formatted(name, first)));
      }
    }
  }

  private static int agreed(
      List<DurableMethod> group, String option, ToIntFunction<Durable> read, Settings settings) {
    int agreed = 0;
    for (DurableMethod method : group) {
      int value = read.applyAsInt(method.durable());
      if (agreed == 0) {
        agreed = value;
      } else if (value != 0 && value != agreed) {
        settings.refuse(
            method.mistake(
                "Its %s is %s, but another method of the consumer says %s. Set it on one."
                    .formatted(option, value, agreed)));
      }
    }
    return agreed;
  }

  private static void attempt(DurableMethod method, Settings settings, Runnable check) {
    try {
      check.run();
    } catch (IllegalArgumentException e) {
      settings.refuse(method.mistake(String.valueOf(e.getMessage())));
    }
  }

  private static void checkOptions(List<String> names, int concurrency, int maxAttempts) {
    names.forEach(name -> Limits.name("The consumer's name", name));
    if (concurrency < 0 || concurrency > ConsumerSettings.MAX_CONCURRENCY) {
      throw new IllegalArgumentException(
          "Its concurrency is %s. Set it from 1 to %s, or leave it out."
              .formatted(concurrency, ConsumerSettings.MAX_CONCURRENCY));
    }
    if (maxAttempts < 0) {
      throw new IllegalArgumentException(
          "Its maxAttempts is %s. Set it to 1 or more, or leave it out.".formatted(maxAttempts));
    }
  }

  private static void checkTopics(Target target) {
    target.topics().forEach(topic -> Limits.name("A topic", topic));
  }

  private static void checkType(Class<?> type, Catalog catalog) {
    if (Types.isPlatform(type)) {
      throw new IllegalArgumentException(
          ("It observes %s, which is not a type of the application. Observe an event class or an"
                  + " interface of your own, or take every event with Subscription.json.")
              .formatted(type.getTypeName()));
    }
    catalog.add(type);
  }
}
