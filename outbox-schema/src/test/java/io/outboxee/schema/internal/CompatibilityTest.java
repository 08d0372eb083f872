package io.outboxee.schema.internal;

import static org.assertj.core.api.Assertions.assertThatCode;

import io.outboxee.Schemas;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompatibilityTest {

  /** Each row is the schema of the field {@code a} before and after, with names unquoted. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {properties: {x: {}}}                 | {properties: {x: {}, y: {}}, required: [y]}     |
          {additionalProperties: false}         | {properties: {y: {}}, additionalProperties: false} |
          {type: number, title: old}            | {type: integer, title: new}                     |
          {type: [string, NULL]}                | {type: string, maxLength: 5}                    |
          {enum: [x, y]}                        | {const: x}                                      |
          {minimum: 0, maximum: 9}              | {minimum: 1, maximum: 8.5}                      |
          {type: [string, NULL]}                | {anyOf: [{type: string}, {type: NULL}]}         |
          {anyOf: [{type: string}, {type: NULL}]} | {type: [string, NULL]}                        |
          {items: {$ref: SELF}}                 | {items: {$ref: SELF}, minItems: 1}              |
          {allOf: [{properties: {x: {}}}]}      | {allOf: [{properties: {x: {}, y: {}}}]}         |
          {properties: {x: {}}}                 | {properties: {y: {}}}            | /a/x is gone
          {required: [x]}                       | {}                               | /a/x is no longer required
          {type: integer}                       | {type: number}                   | /a was of type
          {type: string}                        | {type: [string, NULL]}           | /a was of type
          {type: string}                        | true                             | is now of any
          {enum: [x]}                           | {enum: [x, y]}                   | /a has new values
          {maxLength: 5}                        | {maxLength: 6}                   | /a has a higher maxLength
          {minimum: 0}                          | {}                               | /a has a lower minimum
          {pattern: x}                          | {pattern: y}                     | /a has another pattern
          {items: {type: string}}               | {items: {type: number}}          | /a/* was of type
          {items: {type: string}}               | {items: {type: string}, prefixItems: [{}]} | /a has other items
          {additionalProperties: {type: string}} | {additionalProperties: {}}      | /a/* was of type
          {oneOf: [{const: x}]}                 | {oneOf: [{const: x}, {const: y}]} | /a has new values
          {not: {$ref: SELF}, title: x}         | {not: {$ref: SELF}, minimum: 1}  | /a has another not
          false                                 | {}                               | /a is now allowed
          """)
  void aChangeBreaksReadersOrNot(String before, String after, String reason) {
    try (var shop = new Shop("allow", null)) {
      shop.schemas.add("orders", "placed", schema(before), false);
      var change = assertThatCode(() -> shop.schemas.add("orders", "placed", schema(after), false));

      if (reason == null) {
        change.doesNotThrowAnyException();
      } else {
        change.isInstanceOf(Schemas.BreakingChange.class).hasMessageContaining(reason);
      }
    }
  }

  private static String schema(String field) {
    return ("{properties: {a: " + field + "}}")
        .replaceAll("(?!true|false)(?<![\\w$])[$a-zA-Z]+", "\"$0\"")
        .replace("NULL", "null")
        .replace("SELF", "#/properties/a");
  }
}
