package dev.weir.connectors.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** openpyxl, which shares no code with Weir, reads what Weir writes. */
class ExcelExportTest {
  private static final Path PYTHON = Path.of("../../.tools/openpyxl/bin/python");

  /** openpyxl leaves the escapes of inline strings to its caller. */
  private static final String READER =
      """
      import sys, openpyxl
      from openpyxl.utils.escape import unescape
      def shown(cell):
          if cell.value is None: return "-"
          text = repr(unescape(cell.value)) if cell.data_type == "s" else str(cell.value)
          return cell.data_type + ":" + text
      sheet = openpyxl.load_workbook(sys.argv[1]).active
      print(sheet.title)
      for row in sheet.iter_rows():
          print(*map(shown, row), sep="|")
      """;

  @TempDir Path folder;

  @BeforeEach
  void makeProject() {
    assertThat(Weir.in(folder).run("init", ".").code()).isZero();
  }

  @Test
  void textStaysText() throws Exception {
    export(
        """
        select unnest(['=1+1', '+1', '@a', '007', '1e5', '2026-03-04', 'TRUE', ' a ', '<b>&é😀',
          'a' || chr(13) || chr(10) || 'b', chr(1) || chr(0), '_x0041_', null, 'z']) as "=name\"""");
    assertThat(read())
        .containsExactly(
            "Sheet1",
            "s:'=name'",
            "s:'=1+1'",
            "s:'+1'",
            "s:'@a'",
            "s:'007'",
            "s:'1e5'",
            "s:'2026-03-04'",
            "s:'TRUE'",
            "s:' a '",
            "s:'<b>&é😀'",
            "s:'a\\r\\nb'",
            "s:'\\x01\\x00'",
            "s:'_x0041_'",
            "-",
            "s:'z'");
  }

  @Test
  void numbersAndDatesAreCellsOfTheirKind() throws Exception {
    Weir.Result result =
        export(
            """
            select -999999999999999, 12.5::decimal(38,18), 0.1::float, 1e-300, true,
              date '1900-03-01', time '13:14:15.250', timestamp '2026-03-04 05:06:07.123',
              timestamptz '2026-03-04 05:06:07+01', [{'a': 'x, y'}], null::date""");
    assertThat(result.errors()).isEmpty();
    assertThat(read().get(2).split("\\|"))
        .containsExactly(
            "n:-999999999999999",
            "n:12.5",
            "n:0.1",
            "n:1e-300",
            "b:True",
            "d:1900-03-01 00:00:00",
            "d:13:14:15.250000",
            "d:2026-03-04 05:06:07.123000",
            "d:2026-03-04 04:06:07",
            "s:'[{\"a\":\"x, y\"}]'",
            "-");
  }

  @Test
  void aColumnThatExcelWouldChangeIsTextThroughout() throws Exception {
    Weir.Result result =
        export(
            """
            from (values
              (9007199254740993, 0.1234567890123456, 'nan'::double, date '1900-02-28', timestamp '2026-03-04 05:06:07.123456', 'infinity'::timestamptz),
              (1, 1, 1, date '2026-01-01', null, null)) as t(id, ratio, score, day, seen, until)""");
    assertThat(result.errors().lines()).hasSize(6).first().asString().contains("'id'", "15 digits");
    assertThat(read().subList(2, 4))
        .containsExactly(
            "s:'9007199254740993'|s:'0.1234567890123456'|s:'nan'|s:'1900-02-28'"
                + "|s:'2026-03-04 05:06:07.123456'|s:'infinity'",
            "s:'1'|s:'1.0000000000000000'|s:'1.0'|s:'2026-01-01'|-|-");
  }

  @Test
  void keepsEveryRowInOrder() throws Exception {
    export("select range as id from range(40000) order by id desc");
    assertThat(read().subList(2, 40_002))
        .isEqualTo(LongStream.range(0, 40_000).mapToObj(id -> "n:" + (39_999 - id)).toList());
  }

  @Test
  void namesTheSheetAfterTheTable() throws Exception {
    Files.writeString(folder.resolve("models/none.sql"), "select 1 as id where false");
    assertThat(Weir.in(folder).run("run", "--select", "none").code()).isZero();
    export("none");
    assertThat(read()).containsExactly("none", "s:'id'");
  }

  @Test
  void refusesWhatASheetCannotHoldAndKeepsTheOldFile() throws IOException {
    export("select repeat('a', 32767) as note");
    String wide =
        LongStream.rangeClosed(0, 16_384)
            .mapToObj(id -> "1 as c" + id)
            .collect(Collectors.joining(", "));
    byte[] before = Files.readAllBytes(folder.resolve("out.xlsx"));
    assertThat(refusal("from range(1048576)")).contains("1,048,575 rows");
    assertThat(refusal("from range(100000000000)")).contains("1,048,575 rows");
    assertThat(refusal("select unnest(['a', repeat('😀', 16384)]) as note"))
        .contains("32,767 characters", "'note'", "row 2");
    assertThat(refusal("select " + wide)).contains("16,384 columns");
    assertThat(folder.resolve("out.xlsx")).hasBinaryContent(before);
  }

  private Weir.Result export(String source) {
    Weir.Result result = Weir.in(folder).run("export", source, "out.xlsx");
    assertThat(result.code()).as(result.everything()).isZero();
    return result;
  }

  private String refusal(String source) {
    Weir.Result result = Weir.in(folder).run("export", source, "out.xlsx");
    assertThat(result.code()).isEqualTo(2);
    return result.errors();
  }

  private List<String> read() throws IOException, InterruptedException {
    assertThat(PYTHON).as("openpyxl is missing: run scripts/test").isExecutable();
    String file = folder.resolve("out.xlsx").toString();
    Process process =
        new ProcessBuilder(PYTHON.toString(), "-Xutf8", "-Wignore", "-c", READER, file)
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output.lines().toList();
  }
}
