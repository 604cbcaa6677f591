package dev.weir.benchmark.sources;

import dev.weir.base.Sql;
import dev.weir.benchmark.Answers;
import dev.weir.benchmark.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;

/** Documents of one page: plain text, HTML and PDF in turn. */
record Documents(long seed, long count) {
  private static final int LINES = 50;
  private static final int WORDS_PER_LINE = 10;
  private static final List<String> WORDS =
      List.of("the", "party", "shall", "deliver", "goods", "within", "thirty", "days", "notice");

  /** Parsers differ in the white space that they give. */
  static String fingerprint(String source) {
    return Answers.fingerprint("trim(regexp_replace(text, '\\s+', ' ', 'g'))", source);
  }

  String answer() throws SQLException {
    return Duck.value(
        fingerprint(
            LongStream.range(0, count)
                .mapToObj(number -> "(" + Sql.literal(String.join(" ", lines(number))) + ")")
                .collect(Collectors.joining(", ", "(values ", ") as documents(text)"))));
  }

  void writeTo(Path folder) throws IOException {
    for (long number = 0; number < count; number++) {
      List<String> lines = lines(number);
      switch ((int) (number % 3)) {
        case 0 -> Files.write(folder.resolve(number + ".txt"), lines);
        case 1 ->
            Files.writeString(
                folder.resolve(number + ".html"),
                "<html><body><p>" + String.join("</p>\n<p>", lines) + "</p></body></html>");
        default -> writePdf(folder.resolve(number + ".pdf"), lines);
      }
    }
  }

  private List<String> lines(long number) {
    Random chance = new Random(seed * count + number);
    return Stream.generate(
            () ->
                chance
                    .ints(WORDS_PER_LINE, 0, WORDS.size())
                    .mapToObj(WORDS::get)
                    .collect(Collectors.joining(" ")))
        .limit(LINES)
        .toList();
  }

  private static void writePdf(Path file, List<String> lines) throws IOException {
    try (PDDocument document = new PDDocument()) {
      PDPage page = new PDPage();
      document.addPage(page);
      try (PDPageContentStream content = new PDPageContentStream(document, page)) {
        content.beginText();
        content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 10);
        content.newLineAtOffset(72, 720);
        for (String line : lines) {
          content.showText(line);
          content.newLineAtOffset(0, -13);
        }
        content.endText();
      }
      document.save(file.toFile());
    }
  }
}
