package dev.weir.model.statement;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.assertj.core.util.Files;

/** Any run of changes leaves a lake table as it leaves a table of DuckDB's own. */
class RandomChangesTest {
  private static final String ROWS =
      "select range::int as id, nullif(range % 3, 0)::int as part, 'v' || range % 4 as name, [range] as list from range(12)";

  @Property(seed = "20260301", tries = 8, shrinking = ShrinkingMode.OFF)
  void agreesWithDuckDb(@ForAll("changes") List<String> changes) {
    File directory = Files.newTemporaryFolder();
    try (Scripts scripts = new Scripts(directory.toPath())) {
      scripts.bench.replace("t", ROWS, "part");
      scripts.run("create table memory.main.t as " + ROWS);
      for (String change : changes) {
        assertThat(scripts.run(change.replace("@", "lake.main.t")))
            .as(change)
            .containsExactlyInAnyOrderElementsOf(scripts.run(change.replace("@", "memory.main.t")));
        assertThat(scripts.run("from lake.main.t order by all"))
            .as(change)
            .isEqualTo(scripts.run("from memory.main.t order by all"));
      }
    } finally {
      Files.delete(directory);
    }
  }

  @Provide
  Arbitrary<List<String>> changes() {
    Arbitrary<String> form =
        Arbitraries.of(
            "insert into @ values (#, null, 'new', []), (#, #, null, null)",
            "insert into @ by name select id + # as id, name from @ where ? returning id",
            "insert into @ select * from @ where ?",
            "update @ set name = name || '#' where ?",
            "update @ set part = #, list = list || [#] where ? returning id, part",
            "update @ set name = upper(name) from (select # as size) where ? and id < size",
            "delete from @ where ?",
            "delete from @ as t where ? returning name",
            "with given as (select # as size) delete from @ using given where ? and id > size",
            "merge into @ using (select # as key) on id = key when matched and ? then delete"
                + " when matched then update set name = 'met' when not matched then insert (id) values (key)");
    Arbitrary<String> condition =
        Arbitraries.of(
            "id = #",
            "t.id % 3 = # % 3",
            "part is null",
            "part <> 1",
            "id > (select avg(id) from @)",
            "exists (from @ as other where other.id = t.id + #)",
            "false");
    return Combinators.combine(form, condition, Arbitraries.integers().between(0, 14))
        .as((text, where, number) -> text.replace("?", where).replace("#", number.toString()))
        .list()
        .ofSize(10);
  }
}
