package dev.weir.load.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.Workbench;
import dev.weir.load.files.Scratch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine writes each file whole, and the test then takes fields out of its footer. */
class ParquetVariantsTest {
  private static final String WRITE =
      """
      copy (
        select n, case when n %% 11 > 0 then
          {'size': n::integer,
           'grid': [[(x * y)::integer for y in range(x %% 4)] for x in range(n %% 13)]}::variant end as item
        from range(9000) as numbers(n))
      to '%s' (row_group_size 4096, shredding {item: 'STRUCT(size INTEGER, grid INTEGER[][])'})""";

  @TempDir private Path folder;

  @Test
  void valueFieldsMayBeLeftOut() throws IOException {
    try (Workbench bench = new Workbench(folder, Workbench.DUCKDB);
        Scratch scratch = new Scratch(folder)) {
      Path whole = folder.resolve("whole.parquet");
      bench.session().execute(WRITE.formatted(whole));
      Path bare = edited(whole, ParquetVariantsTest::dropNestedValues);

      Path copy = ParquetCopy.of(bare, scratch).orElseThrow().path();

      String rows = "select item::json::varchar from read_parquet('%s') order by n";
      assertThat(bench.lines(rows.formatted(copy)))
          .hasSize(9000)
          .isEqualTo(bench.lines(rows.formatted(whole)));
      assertThat(ParquetCopy.of(whole, scratch)).isEmpty();
    }
  }

  @Test
  void typeThatNoVariantHasIsRefused() throws IOException {
    try (Workbench bench = new Workbench(folder, Workbench.DUCKDB);
        Scratch scratch = new Scratch(folder)) {
      Path whole = folder.resolve("whole.parquet");
      bench.session().execute(WRITE.formatted(whole));
      Path unsigned =
          edited(
              whole,
              footer ->
                  ParquetField.root(footer.getSchema()).leaves().stream()
                      .filter(leaf -> leaf.path().contains("size"))
                      .filter(leaf -> leaf.element().getName().equals("typed_value"))
                      .forEach(
                          leaf ->
                              leaf.element()
                                  .setLogicalType(
                                      LogicalType.INTEGER(new IntType((byte) 32, false)))));

      assertThatThrownBy(() -> ParquetCopy.of(unsigned, scratch))
          .hasMessageContaining("size.typed_value has a type that a shredded variant cannot have");
    }
  }

  /** The outermost one stays, since it holds the variants that are null. */
  private static void dropNestedValues(FileMetaData footer) {
    Predicate<List<String>> goes = path -> path.size() > 2 && path.contains("value");
    ParquetField root = ParquetField.root(footer.getSchema());
    for (ParquetField field : root.all().toList()) {
      if (field.children().removeIf(child -> goes.test(child.path()))) {
        field.element().setNum_children(field.children().size());
      }
    }
    footer.setSchema(root.all().map(ParquetField::element).toList()).unsetColumn_orders();
    for (RowGroup group : footer.getRow_groups()) {
      group.getColumns().removeIf(chunk -> goes.test(chunk.getMeta_data().getPath_in_schema()));
    }
  }

  private Path edited(Path file, Consumer<FileMetaData> edit) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int length = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).getInt(bytes.length - 8);
    int start = bytes.length - 8 - length;
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
    edit.accept(footer);
    ByteArrayOutputStream result = new ByteArrayOutputStream();
    result.write(bytes, 0, start);
    Util.writeFileMetaData(footer, result);
    result.write(ByteBuffer.allocate(4).order(LITTLE_ENDIAN).putInt(result.size() - start).array());
    result.write(bytes, bytes.length - 4, 4);
    return Files.write(folder.resolve("edited.parquet"), result.toByteArray());
  }
}
