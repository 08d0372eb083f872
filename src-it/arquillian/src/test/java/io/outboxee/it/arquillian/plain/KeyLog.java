package io.outboxee.it.arquillian.plain;

import java.util.Set;
import org.eclipse.microprofile.config.spi.ConfigSource;

/** Has no values, but logs each key that is asked for. */
public class KeyLog implements ConfigSource {

  @Override
  public String getValue(String key) {
    System.getLogger(getName()).log(System.Logger.Level.INFO, "Asked for " + key);
    return null;
  }

  @Override
  public int getOrdinal() {
    return 1000;
  }

  @Override
  public Set<String> getPropertyNames() {
    return Set.of();
  }

  @Override
  public String getName() {
    return KeyLog.class.getName();
  }
}
