package dev.weir.connectors.documents;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.load.files.Content;
import dev.weir.load.read.DocumentParser;
import dev.weir.project.loads.DocumentOptions;
import dev.weir.project.loads.DocumentOptions.Extract;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tika.config.ServiceLoader;
import org.apache.tika.exception.EncryptedDocumentException;
import org.apache.tika.exception.TikaException;
import org.apache.tika.exception.WriteLimitReachedException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.mime.MediaType;
import org.apache.tika.mime.MediaTypeRegistry;
import org.apache.tika.parser.AutoDetectParser;
import org.apache.tika.parser.DefaultParser;
import org.apache.tika.parser.EmptyParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.external.CompositeExternalParser;
import org.apache.tika.parser.pdf.PDFParserConfig;
import org.apache.tika.sax.BodyContentHandler;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads documents with Apache Tika, each on a thread that is given up when its time is over. */
public final class TikaParser implements DocumentParser {
  private static final int PAUSE_MILLIS = 50;
  private static final int LONGEST_METADATA = 100_000;

  /** Tika's default set would also run any ffmpeg, exiftool or sox that it finds on the machine. */
  private final AutoDetectParser parser =
      new AutoDetectParser(
          new DefaultParser(
              MediaTypeRegistry.getDefaultRegistry(),
              new ServiceLoader(TikaParser.class.getClassLoader()),
              List.of(CompositeExternalParser.class)));

  @Override
  public Document parse(Content content, DocumentOptions options, Cancellation cancellation) {
    AtomicReference<String> type = new AtomicReference<>(MediaType.OCTET_STREAM.toString());
    FutureTask<Document> task = new FutureTask<>(() -> read(content, options, type));
    Thread thread = new Thread(task, "document");
    thread.setDaemon(true);
    thread.start();
    long end = System.nanoTime() + options.timeout().toNanos();
    try {
      while (!task.isDone() && System.nanoTime() - end < 0) {
        cancellation.check();
        thread.join(PAUSE_MILLIS);
      }
      return task.get(0, TimeUnit.SECONDS);
    } catch (TimeoutException late) {
      return unreadable(
          type, "it took over " + options.timeout().toSeconds() + " s (from.timeout)");
    } catch (ExecutionException failure) {
      return unreadable(type, reason(Objects.requireNonNull(failure.getCause()), options));
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw Problem.of(ErrorCode.CANCELLED, "The run was interrupted.").toException(stopped);
    } finally {
      task.cancel(true);
    }
  }

  private Document read(Content content, DocumentOptions options, AtomicReference<String> type)
      throws IOException, SAXException, TikaException {
    Metadata metadata = new Metadata();
    metadata.set(TikaCoreProperties.RESOURCE_NAME_KEY, content.file().baseName());
    try (TikaInputStream bytes = TikaInputStream.get(content.path())) {
      MediaType found = parser.getDetector().detect(bytes, metadata).getBaseType();
      type.set(found.toString());
      if (options.extract() == Extract.NOTHING || bytes.getLength() == 0) {
        return new Document(found.toString(), null, new TreeMap<>(), null);
      }
      ContentHandler text =
          options.extract() == Extract.TEXT
              ? new BodyContentHandler(options.maxText())
              : new DefaultHandler();
      PDFParserConfig pdf = new PDFParserConfig();
      pdf.setOcrStrategy(PDFParserConfig.OCR_STRATEGY.NO_OCR);
      ParseContext context = new ParseContext();
      context.set(PDFParserConfig.class, pdf);
      parser.parse(bytes, text, metadata, context);
      boolean hasText =
          options.extract() == Extract.TEXT
              && Stream.of(metadata.getValues(TikaCoreProperties.TIKA_PARSED_BY))
                  .noneMatch(EmptyParser.class.getName()::equals);
      return new Document(
          found.toString(), hasText ? text.toString().strip() : null, entries(metadata), null);
    }
  }

  /** What the document says of itself, without Tika's notes on its own work. */
  private static SortedMap<String, String> entries(Metadata metadata) {
    SortedMap<String, String> entries = new TreeMap<>();
    for (String name : metadata.names()) {
      String value = String.join("; ", metadata.getValues(name));
      if (!name.startsWith(TikaCoreProperties.TIKA_META_PREFIX)
          && !name.equals(TikaCoreProperties.RESOURCE_NAME_KEY)
          && value.length() <= LONGEST_METADATA) {
        entries.put(name, value);
      }
    }
    return entries;
  }

  private static String reason(Throwable failure, DocumentOptions options) {
    if (WriteLimitReachedException.isWriteLimitReached(failure)) {
      return "its text has over " + options.maxText() + " characters (from.max_text)";
    }
    if (failure instanceof EncryptedDocumentException) {
      return "it has a password";
    }
    Throwable root = ExceptionUtils.getRootCause(failure);
    return "it cannot be parsed ("
        + Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName())
        + ")";
  }

  private static Document unreadable(AtomicReference<String> type, String reason) {
    return new Document(Objects.requireNonNull(type.get()), null, new TreeMap<>(), reason);
  }
}
