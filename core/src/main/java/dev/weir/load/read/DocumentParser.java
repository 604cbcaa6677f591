package dev.weir.load.read;

import dev.weir.base.Cancellation;
import dev.weir.load.files.Content;
import dev.weir.project.loads.DocumentOptions;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Looks into documents, from several threads at once. The {@code documents} module provides it. */
public interface DocumentParser {
  /**
   * What was found in a document.
   *
   * @param text null if it was not asked for, or if documents of this type have none
   * @param fault why the document is unreadable, or null
   */
  record Document(
      String mediaType,
      @Nullable String text,
      SortedMap<String, String> metadata,
      @Nullable String fault) {}

  Document parse(Content content, DocumentOptions options, Cancellation cancellation);
}
