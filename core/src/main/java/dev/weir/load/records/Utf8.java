package dev.weir.load.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.load.source.Bytes;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Tells the texts that Java's own conversions would change without a word. */
public final class Utf8 {
  private Utf8() {}

  public static boolean isValid(byte[] bytes) {
    try {
      return Bytes.areAscii(bytes)
          || UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).hasRemaining();
    } catch (CharacterCodingException malformed) {
      return false;
    }
  }

  /** False for a text that has half of a surrogate pair. */
  public static boolean canEncode(String text) {
    for (int index = 0; index < text.length(); index++) {
      if (Character.isSurrogate(text.charAt(index))) {
        return UTF_8.newEncoder().canEncode(text);
      }
    }
    return true;
  }
}
