package dev.weir.connectors.delta;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Sql;
import dev.weir.load.tables.TableContract;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;

class DeltaContractTest extends TableContract {
  private final List<ObjectNode> live = new ArrayList<>();
  private DeltaWriter writer;

  @BeforeEach
  void create() {
    StructType schema = new StructType().add("id", LongType.LONG).add("amount", StringType.STRING);
    writer = new DeltaWriter(project.resolve("the source"), schema, Map.of());
  }

  @Override
  protected String from() {
    return "{delta: the source}";
  }

  @Override
  protected void deliver(List<Item> items) throws Exception {
    commit(List.of(), items);
  }

  @Override
  protected void overwrite(List<Item> items) throws Exception {
    commit(List.copyOf(live), items);
  }

  @Override
  protected void cleanUp() throws IOException {
    writer.checkpoint();
  }

  private void commit(List<ObjectNode> removed, List<Item> items) throws Exception {
    String values =
        items.stream()
            .map(item -> "(" + item.id() + "::bigint, " + Sql.literal(item.amount()) + ")")
            .collect(Collectors.joining(", ", "from (values ", ") items(id, amount)"));
    List<ObjectNode> added =
        items.isEmpty() ? List.of() : List.of(writer.file(values, "", Map.of()));
    writer.commit(removed, added);
    live.removeAll(removed);
    live.addAll(added);
  }
}
