package io.outboxee.internal.payload;

import io.outboxee.support.Limits;
import java.io.IOException;
import java.io.Writer;

/** Collects a payload, and stops its writer as soon as it is too long or too deep. */
final class BoundedText extends Writer {

  private final StringBuilder text = new StringBuilder(0);
  private final int maxLength;
  private boolean tooLong;
  private boolean tooDeep;
  private boolean inString;
  private boolean escaped;
  private int depth;

  BoundedText(int maxLength) {
    this.maxLength = maxLength;
  }

  boolean isTooLong() {
    return tooLong;
  }

  boolean isTooDeep() {
    return tooDeep;
  }

  @Override
  public void write(char[] chars, int offset, int length) throws IOException {
    tooLong |= length > maxLength - text.length();
    for (int i = offset; i < offset + length; i++) {
      follow(chars[i]);
    }
    if (tooLong || tooDeep) {
      throw new IOException("The payload is over a limit");
    }
    text.append(chars, offset, length);
  }

  private void follow(char next) {
    if (escaped) {
      escaped = false;
    } else if (next == '"') {
      inString = !inString;
    } else if (inString) {
      escaped = next == '\\';
    } else if (next == '{' || next == '[') {
      tooDeep |= ++depth > Limits.MAX_NESTING;
    } else if (next == '}' || next == ']') {
      depth--;
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  @Override
  public String toString() {
    return text.toString();
  }
}
