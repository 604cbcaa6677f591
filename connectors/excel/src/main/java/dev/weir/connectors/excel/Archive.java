package dev.weir.connectors.excel;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.WeirException;
import dev.weir.load.files.BadFileException;
import dev.weir.load.files.Content;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.ReadableWorkbook;

/** A workbook as the zip archive that it is, for what the library does not look at. */
record Archive(Content content, Cancellation cancellation) {
  private static final long MAX_SHEET_BYTES = 8L << 30;

  /** The parts that are not sheets, such as the shared texts, may be held in memory. */
  private static final long MAX_PART_BYTES = 512L << 20;

  private static final String RELATIONS = "_rels/workbook.xml.rels";

  /** Work that reads the workbook. */
  interface Reading<T> {
    T run() throws IOException;
  }

  /** Turns the many ways in which a damaged workbook fails into one. */
  <T> T reading(Reading<T> work) {
    try {
      cancellation.check();
      return work.run();
    } catch (WeirException failure) {
      throw failure;
    } catch (IOException | RuntimeException failure) {
      throw fault(
          ErrorCode.UNREADABLE_FILE,
          "The file cannot be read as an .xlsx workbook (" + failure.getMessage() + ").",
          "If it is still being written, run again later; if not, save it again as an Excel"
              + " Workbook.");
    }
  }

  /** Checks the size and the checksum of each part, and tells whether there are styles. */
  boolean check() throws IOException {
    try (InputStream start = Files.newInputStream(content.path())) {
      byte[] first = start.readNBytes(Long.BYTES);
      if (first.length == Long.BYTES && ReadableWorkbook.isOLE2Header(first)) {
        throw fault(
            ErrorCode.NOT_SUPPORTED,
            "The file is an .xls workbook or has a password, and neither is supported.",
            "Save it as .xlsx, with no password.");
      }
    }
    try (ZipFile zip = new ZipFile(content.path().toFile())) {
      List<? extends ZipEntry> parts = zip.stream().toList();
      long total = 0;
      for (ZipEntry part : parts) {
        long limit = part.getName().contains("worksheets/") ? MAX_SHEET_BYTES : MAX_PART_BYTES;
        if (part.getSize() > limit) {
          throw fault(
              ErrorCode.LIMIT_EXCEEDED,
              "The workbook's " + part.getName() + " unpacks to over " + (limit >> 20) + " MiB.",
              "Split the workbook, or deliver it as CSV.");
        }
        total += part.getSize();
        content.file().requireModest(total);
      }
      for (ZipEntry part : parts) {
        verify(zip, part);
      }
      return parts.stream().anyMatch(part -> part.getName().matches("(?i).*styles\\d*\\.xml"));
    }
  }

  private void verify(ZipFile zip, ZipEntry part) throws IOException {
    cancellation.check();
    try (CheckedInputStream bytes = new CheckedInputStream(zip.getInputStream(part), new CRC32())) {
      bytes.skipNBytes(part.getSize());
      if (bytes.read() >= 0 || bytes.getChecksum().getValue() != part.getCrc()) {
        throw new IOException(part.getName() + " is damaged");
      }
    }
  }

  /** Looks through the sheet that has a relationship's id. */
  Survey survey(String sheetId) throws IOException {
    try (ZipFile zip = new ZipFile(content.path().toFile())) {
      ZipEntry relations = part(zip, name -> name.endsWith(RELATIONS));
      Map<String, String> targets = new HashMap<>();
      walk(
          zip,
          relations,
          xml -> {
            if (xml.isStartElement()) {
              targets.put(xml.getAttributeValue(null, "Id"), xml.getAttributeValue(null, "Target"));
            }
          });
      String target = targets.getOrDefault(sheetId, "");
      String folder = relations.getName().replace(RELATIONS, "");
      String sheet = target.startsWith("/") ? target.substring(1) : folder + target;
      Survey survey = new Survey();
      walk(zip, part(zip, sheet::equalsIgnoreCase), survey::see);
      return survey;
    }
  }

  private static ZipEntry part(ZipFile zip, Predicate<String> name) throws IOException {
    return zip.stream()
        .filter(part -> name.test(part.getName()))
        .findFirst()
        .orElseThrow(() -> new IOException("a part of it is missing"));
  }

  private static void walk(ZipFile zip, ZipEntry part, Consumer<XMLStreamReader> visitor)
      throws IOException {
    XMLInputFactory factory = XMLInputFactory.newFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try (InputStream bytes = zip.getInputStream(part)) {
      XMLStreamReader xml = factory.createXMLStreamReader(bytes);
      while (xml.hasNext()) {
        xml.next();
        visitor.accept(xml);
      }
    } catch (XMLStreamException failure) {
      throw new IOException(part.getName() + " is not XML", failure);
    }
  }

  private BadFileException fault(ErrorCode code, String cause, String hint) {
    return new BadFileException(code, Location.of(content.file().name()), cause, hint);
  }
}
