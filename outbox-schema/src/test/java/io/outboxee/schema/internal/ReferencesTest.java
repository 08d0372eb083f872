package io.outboxee.schema.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.outboxee.EventType;
import io.outboxee.Schemas;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Schemas that refer to their own parts by name. In each, a total must not be negative. */
class ReferencesTest {

  private static final String DRAFT_7 = "'$schema': 'http://json-schema.org/draft-07/schema#'";

  @EventType(name = "paid", topic = "orders")
  public record Paid(List<Integer> totals) {}

  private final Shop shop = new Shop("allow", null);

  @AfterEach
  void stop() {
    shop.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "REF(#sum), '$defs': {'a': {'$anchor': 'sum', MIN}}",
        "REF(#sum), '$defs': {'a b/~%+ü': {'$dynamicAnchor': 'sum', MIN}}",
        "REF(#sum), '$defs': {'default': {'anyOf': [{'$anchor': 'sum', MIN}]}}",
        DRAFT_7 + ", REF(#sum), 'definitions': {'a': {'$id': '#sum', MIN}}",
        DRAFT_7 + ", 'properties': {'totals': {'$id': '#/properties/totals', 'items': {MIN}}}",
        "REF(urn:shop:sum), '$defs': {'a': {'$id': 'urn:shop:sum', MIN}}",
        "REF(sum.json), '$defs': {'a': {'$id': 'sum.json', MIN}}",
        "'$id': 'https://shop.example', REF(https://shop.example/sum), '$defs': {'a': {'$id': 'sum', MIN}}",
        "'$id': 'urn:shop:paid', REF(urn:shop:paid#/$defs/a), '$defs': {'a': {MIN}}",
        "'$id': 'https://shop.example/events/paid', REF(../money#sum), '$defs': {'a': {'$anchor': 'sum'},"
            + " 'https://shop.example/money': {'$id': '/money', '$defs': {'a': {'$anchor': 'sum', MIN}}}}",
        // A pointer starts at the nearest $id.
        "REF(sum), '$defs': {'b': {}, 'a': {'$id': 'sum', '$ref': '#/$defs/b', '$defs': {'b': {MIN}}}}",
        // Some bundlers keep each $id, and yet point from the root.
        "REF(#/$defs/a), '$defs': {'b': {MIN}, 'a': {'$id': 'sum', 'allOf': [{'$ref': '#/$defs/b'}]}}",
        "REF(sum), '$defs': {'a': {'$id': 'sum', MIN}, 'b': {'$id': 'sum', MIN}}",
        "'properties': {'totals': {'$ref': 'list'}}, '$defs': {'a': {'$id': 'list', "
            + DRAFT_7
            + ", 'items': [{MIN}]}}",
        "REF(#/$defs/a), '$defs': {'a': {MIN}}, 'examples': [{'$id': 'a', '$ref': 'elsewhere'}],"
            + " 'not': {'const': {'$ref': 'elsewhere', '$schema': 'mine'}}"
      })
  void itAppliesAndItsChangesAreChecked(String members) {
    add(members, 0);
    shop.publish(new Paid(List.of(0)));

    assertThatThrownBy(() -> shop.publish(new Paid(List.of(-1))))
        .hasMessageContaining("/totals/0: must have a minimum value of 0");
    assertThatThrownBy(() -> add(members, -5)).isInstanceOf(Schemas.BreakingChange.class);
    assertThat(add(members, 0).json()).isEqualTo(schema(members, 0));
    assertThat(add(members + ", 'title': 'Paid'", 0).number()).isEqualTo(2);
  }

  @Test
  void bundlingASchemaBreaksNoReader() {
    add("REF(#/$defs/a), '$defs': {'a': {MIN}}", 0);

    assertThat(
            add("REF(urn:sum#it), '$defs': {'b': {'$id': 'urn:sum', '$anchor': 'it', MIN}}", 1)
                .number())
        .isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "REF(#sum) | leads to no schema",
        "REF(#sum), '$defs': {'a': {'$id': 'other', '$anchor': 'sum'}} | leads to no schema",
        "REF(#a), '$defs': {'a': {'$anchor': 'a', '$ref': 'b'}, 'b': {'$id': 'b', '$ref': '#'}} | leads to no schema",
        "REF(#sum), '$defs': {'a': {'$anchor': 'sum', MIN}, 'b': {'$anchor': 'sum'}} | two different",
        "REF(sum), '$defs': {'a': {'$id': 'sum', '$ref': 'more'}} | Nothing is fetched",
        "REF(#/examples/0), 'examples': [{'$ref': 'classpath:a.json'}] | Nothing is fetched",
        "'$defs': {'a': {'$id': 'a', " + DRAFT_7 + ", 'type': 'text'}} | /$defs/a/type",
        "'$defs': {'a': {'$id': 'a b'}} | no URI"
      })
  void oneThatIsNotWholeIsRefused(String row) {
    String[] parts = row.split(" \\| ", 2);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> add(parts[0], 0))
        .withMessageContaining(parts[1]);
  }

  private Schemas.Version add(String members, int minimum) {
    return shop.schemas.add("orders", "paid", schema(members, minimum), false);
  }

  private static String schema(String members, int minimum) {
    return ("{" + members + "}")
        .replaceAll("REF\\((.*?)\\)", "'properties': {'totals': {'items': {'\\$ref': '$1'}}}")
        .replace("MIN", "'minimum': " + minimum)
        .replace('\'', '"');
  }
}
