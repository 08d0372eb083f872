package io.outboxee.schema.internal;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import com.networknt.schema.regex.JDKRegularExpressionFactory;
import com.networknt.schema.regex.RegularExpression;
import com.networknt.schema.regex.RegularExpressionFactory;
import com.networknt.schema.regex.RegularExpressions;

/**
 * Matches a schema's patterns. Java's matcher knows more syntax, but recurses for each repeat of a
 * group, and so overflows the stack on a text of some thousand characters. RE2/J then takes over.
 */
final class Patterns implements RegularExpressionFactory {

  @Override
  public RegularExpression getRegularExpression(String pattern) {
    RegularExpression usual =
        JDKRegularExpressionFactory.getInstance().getRegularExpression(pattern);
    return text -> {
      try {
        return usual.matches(text);
      } catch (StackOverflowError overflow) {
        return WithoutRecursion.compile(pattern, overflow).matcher(text).find();
      }
    };
  }

  private static final class WithoutRecursion {

    /** An escape as a whole, so that an escaped backslash starts no other. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u([0-9a-fA-F]{4})|.)");

    /** Throws the overflow again for a pattern that looks ahead or refers back. */
    static Pattern compile(String pattern, StackOverflowError overflow) {
      var escapes = ESCAPE.matcher(RegularExpressions.replaceLongformCharacterProperties(pattern));
      var rewritten = new StringBuilder();
      while (escapes.find()) {
        escapes.appendReplacement(rewritten, escapes.group(1) == null ? "$0" : "\\\\x{$1}");
      }
      try {
        return Pattern.compile(escapes.appendTail(rewritten).toString());
      } catch (PatternSyntaxException unsupported) {
        throw overflow;
      }
    }
  }
}
