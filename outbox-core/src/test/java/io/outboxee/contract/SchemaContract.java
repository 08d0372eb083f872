package io.outboxee.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.outboxee.Schemas.Version;
import io.outboxee.spi.store.SchemaStore;
import org.junit.jupiter.api.Test;

/** The JSON Schemas. */
abstract class SchemaContract extends ContractPart {

  SchemaContract(StoreFixture fixture) {
    super(fixture);
  }

  @Test
  void versionsAreKeptByTopicAndTypeUntilRemoved() {
    SchemaStore schemas = session.schemas();
    String large = "{\"title\": \"" + "\uD83D\uDCA5".repeat(50_000) + "\"}";

    assertThat(schemas.add("orders", "placed", 1, "{}")).isTrue();
    assertThat(schemas.add("orders", "placed", 2, large)).isTrue();
    assertThat(schemas.add("orders", "placed", 2, "false")).isFalse();
    assertThat(schemas.add("Orders", "placed", 1, "true")).isTrue();

    assertThat(schemas.versions("orders", "placed"))
        .extracting(Version::number, Version::json)
        .containsExactly(tuple(1, "{}"), tuple(2, large));
    assertThat(schemas.newest())
        .extracting(Version::topic, Version::type, Version::number)
        .containsExactlyInAnyOrder(tuple("orders", "placed", 2), tuple("Orders", "placed", 1));

    assertThat(schemas.remove("orders", "placed")).isTrue();
    assertThat(schemas.remove("orders", "placed")).isFalse();
    assertThat(schemas.newest()).extracting(Version::topic).containsExactly("Orders");
  }
}
