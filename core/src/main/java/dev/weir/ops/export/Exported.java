package dev.weir.ops.export;

import java.util.List;

/**
 * What an export wrote.
 *
 * @param destination in words, with no secret in it
 * @param notes what the reader would not expect of the result
 */
public record Exported(long rows, String destination, List<String> notes) {
  public Exported {
    notes = List.copyOf(notes);
  }
}
