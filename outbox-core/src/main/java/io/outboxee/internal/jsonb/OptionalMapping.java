package io.outboxee.internal.jsonb;

import jakarta.json.JsonValue;
import jakarta.json.stream.JsonGenerator;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;

/** An {@code Optional} is its content, or null. */
record OptionalMapping(Mappings mappings, Type content) implements Mapping {

  @Override
  public List<Part> parts() {
    return List.of(new Part("", content));
  }

  @Override
  public boolean needsHelp(Object value) {
    return mappings.needsHelp(((Optional<?>) value).orElse(null), content);
  }

  @Override
  public void write(Object value, JsonGenerator json) {
    mappings.write(((Optional<?>) value).orElse(null), content, json);
  }

  @Override
  public Object read(JsonValue json) {
    return Optional.ofNullable(mappings.read(json, content));
  }
}
