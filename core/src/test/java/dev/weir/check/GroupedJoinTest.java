package dev.weir.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupedJoinTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          select k, max(x) from a join b using (k) where y group by k | select 1 from a join b using (k) where y
          select sum(x), x is distinct from y from a left join b on true | select 1 from a left join b on true
          from a join b using (k) select k, sum(x) group by all | select 1 from a join b using (k)
          with j as (from a join b using (k)) select count(*) from j | with j as (from a join b using (k)) select 1 from a join b using (k)
          select * from (select k from a join b using (k) group by k) join c using (k) | select 1 from a join b using (k)
          select sum(t) from (select sum(x) t from a join b on p group by k) join c on q | select 1 from a join b on p
          select sum(x), k from a, b where p group by k, y | select 1 from a, b where p
          select sum(x), k from a where p group by k, y |
          select * from a join (select k, sum(x) from b group by k) using (k) |
          with t as (select k, sum(x) from b group by k) select * from a join t using (k) |
          select sum(x) over () from a join b using (k) |
          select sum(x) from a cross join unnest(tags) |
          select distinct k from a join b using (k) |
          select sum(x) from a where k in (select k from b join c using (k)) |
          select 'join', sum(x) from a -- join |
          """)
  void findsTheJoinBeforeASum(String query, String expected) {
    assertThat(GroupedJoin.rows(query).map(String::strip).orElse(null)).isEqualTo(expected);
  }

  @Test
  void readsAnyText() {
    List<String> words = List.of("with as select from join group by sum ( ) ; a".split(" "));
    Random random = new Random(1);
    for (int trial = 0; trial < 5000; trial++) {
      String text =
          random
              .ints(random.nextInt(14), 0, words.size())
              .mapToObj(words::get)
              .collect(Collectors.joining(" "));
      assertThatNoException().as(text).isThrownBy(() -> GroupedJoin.rows(text));
    }
  }
}
