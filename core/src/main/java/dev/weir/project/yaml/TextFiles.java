package dev.weir.project.yaml;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the text files of a project. */
public final class TextFiles {
  private TextFiles() {}

  /** The text of a UTF-8 file, without the byte order mark that some editors put first. */
  public static String read(Path file, String shownAs) {
    try {
      String text = Files.readString(file);
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException failure) {
      throw Problem.of(ErrorCode.UNREADABLE_FILE, "The file is not UTF-8 text.")
          .at(Location.of(shownAs))
          .withHint("Save it as UTF-8.")
          .toException(failure);
    } catch (IOException failure) {
      throw Problem.of(ErrorCode.UNREADABLE_FILE, "The file cannot be read (%s).", failure)
          .at(Location.of(shownAs))
          .toException(failure);
    }
  }
}
