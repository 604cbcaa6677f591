package dev.weir.connectors.azure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cases.WarehouseContract;
import dev.weir.load.Relay;
import dev.weir.load.Served;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AzureWarehouseTest extends WarehouseContract {
  @RegisterExtension private static final Served<AzuriteServer> SERVER = AzuriteServer.SHARED;

  @Override
  protected String root() {
    return AzuriteServer.ROOT;
  }

  @Override
  protected String storage(int port, String key) {
    return "{endpoint: '%s', account_key: '%s'}".formatted(AzuriteServer.endpoint(port), key);
  }

  @Override
  protected String key() {
    return AzuriteServer.KEY;
  }

  @Override
  protected int port() {
    return SERVER.get().port();
  }

  @Override
  protected Map<String, byte[]> objects(String prefix) {
    return SERVER.get().objects(prefix);
  }

  @Override
  protected String cases() {
    return "erasure/restore\\.";
  }

  @Test
  void movesAFileOfSeveralBlocksThoughALaterBlockBreaks() throws IOException {
    project.write("models/numbers.sql", NUMBERS.replace("2000", "300000")).weir(0, "build");
    project.emptyCache();
    AtomicInteger reads = new AtomicInteger();
    relay.disturb(
        request ->
            request.contains(".parquet") && reads.incrementAndGet() == 2
                ? Relay.Fault.ANSWER_CUT
                : Relay.Fault.NONE);

    assertThat(project.sql("select count(*), min(digest = md5(id::varchar)) from numbers"))
        .containsExactly("300000,true");
    assertThat(reads).hasValueGreaterThan(3);
  }
}
