package dev.weir.load.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class BytesTest {
  private static final int LENGTH = 19;

  @Test
  void everyByteIsToldInEveryPlace() {
    for (int value = 0; value < 256; value++) {
      for (int place = 0; place < LENGTH; place++) {
        byte[] bytes = new byte[LENGTH];
        Arrays.fill(bytes, (byte) ('\r' + 1));
        bytes[place] = (byte) value;

        assertThat(Bytes.areAscii(bytes)).isEqualTo(value < 128);
        assertThat(Bytes.nextControl(bytes, 0)).isEqualTo(value <= '\r' ? place : LENGTH);
        assertThat(Bytes.nextControl(bytes, place + 1)).isEqualTo(LENGTH);
      }
    }
  }
}
