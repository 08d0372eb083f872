package io.outboxee.jackson.internal;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.outboxee.PayloadCodec;
import io.outboxee.jackson.JacksonCodec;
import io.outboxee.support.reflect.Types;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.DefinitionException;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Adds the codec, unless the application has one of its own. It notes the mapper's bean as that is
 * discovered, since in an EAR a library cannot inject a bean of a WAR.
 */
public class JacksonExtension implements Extension {

  /** By name, so that an application without Jackson gets a message and no linkage error. */
  private static final String MAPPER = "com.fasterxml.jackson.databind.ObjectMapper";

  private final Set<Bean<?>> mappers = ConcurrentHashMap.newKeySet();
  private volatile boolean hasCodec;

  void noteBean(@Observes ProcessBean<?> discovery) {
    Bean<?> bean = discovery.getBean();
    if (bean.getQualifiers().contains(Default.Literal.INSTANCE)) {
      if (bean.getTypes().contains(PayloadCodec.class)) {
        hasCodec = true;
      } else if (bean.getTypes().stream().anyMatch(type -> type.getTypeName().equals(MAPPER))) {
        mappers.add(bean);
      }
    }
  }

  void addCodec(@Observes AfterBeanDiscovery discovery, BeanManager manager) {
    if (Types.find(MAPPER, JacksonExtension.class.getClassLoader()).isEmpty()) {
      discovery.addDefinitionError(
          new DefinitionException(
              "outbox-jackson finds no Jackson. Put jackson-databind 2 beside it: in WEB-INF/lib,"
                  + " or in lib/ of an EAR."));
    } else if (!hasCodec) {
      discovery
          .<PayloadCodec>addBean()
          .id(PayloadCodec.class.getName())
          .types(PayloadCodec.class, Object.class)
          .scope(Singleton.class)
          .createWith(context -> Codecs.create(mappers, manager));
    }
  }

  /** Loaded only once Jackson is known to be there. */
  private static final class Codecs {

    static PayloadCodec create(Set<Bean<?>> mappers, BeanManager manager) {
      Bean<?> bean = manager.resolve(mappers);
      if (bean == null) {
        return new JacksonCodec();
      }
      Object mapper =
          manager.getReference(
              bean,
              bean.getTypes().contains(ObjectMapper.class) ? ObjectMapper.class : Object.class,
              manager.createCreationalContext(bean));
      if (mapper instanceof ObjectMapper own) {
        return new JacksonCodec(own);
      }
      throw new IllegalStateException(
          "The ObjectMapper of %s is from another copy of Jackson than outbox-jackson sees. In an EAR, keep Jackson in lib/ only."
              .formatted(bean.getBeanClass().getName()));
    }
  }
}
