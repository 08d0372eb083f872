package io.outboxee.admin.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallTest {

  private final Call viewer = new Call(new Access.User("vera", false), null, null, null);

  @ParameterizedTest
  @CsvSource({
    "'a.b.Refused: private', a.b.Refused",
    "'a.Outer: private\nCaused by: a.Shop$Closed', a.Shop$Closed",
    "'InvalidRequest(why:private)', An error that only operators see",
    "'a.Remote: it said\nCaused by: private card', An error that only operators see",
    "'', ''"
  })
  void aViewerSeesNoMoreOfAnErrorThanTheNameOfAClass(String error, String shown) {
    assertThat(viewer.shown(error)).isEqualTo(shown);
  }
}
