package dev.weir.connectors.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.storage.blob.sas.BlobContainerSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import dev.weir.base.Cancellation;
import dev.weir.lake.store.Bucket;
import dev.weir.load.Harbour;
import dev.weir.load.ObjectStoreContract;
import dev.weir.load.Served;
import dev.weir.load.source.Access;
import java.io.IOException;
import java.io.InputStream;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AzureTest extends ObjectStoreContract {
  @RegisterExtension private static final Served<AzuriteServer> SERVER = AzuriteServer.SHARED;

  @Override
  protected String root() {
    return AzuriteServer.ROOT;
  }

  @Override
  protected String settings(String key) {
    return "endpoint: '%s', account_key: '%s'".formatted(AzuriteServer.endpoint(relay.port()), key);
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
  protected void put(String key, byte[] content) {
    SERVER.get().put(key, content);
  }

  @Test
  void listsPageByPageAndTellsFolders() {
    List.of("a", "b", "b/c").forEach(name -> put(name, ""));
    SERVER
        .get()
        .container()
        .getBlobClient(folder + "b")
        .setMetadata(Map.of("hdi_isfolder", "true"));
    try (Bucket bucket = open(from())) {
      Bucket.Page first = bucket.list(folder, Bucket.Depth.ALL, null);
      Bucket.Page last = bucket.list(folder, Bucket.Depth.ALL, first.next());

      assertThat(first.entries()).map(Bucket.Entry::isFolder).containsExactly(false, true);
      assertThat(last.entries()).map(Bucket.Entry::key).containsExactly(folder + "b/c");
      assertThat(last.next()).isNull();
    }
  }

  @Test
  void deletesABlobThatHasSnapshots() {
    put("a", "rows");
    SERVER.get().container().getBlobClient(folder + "a").createSnapshot();
    try (Bucket bucket = open(from())) {
      bucket.delete(List.of(folder + "a", folder + "absent"));
    }
    assertThat(SERVER.get().objects(folder)).isEmpty();
  }

  @Test
  void aBlobThatChangesBetweenTwoBlocksIsNotReadOn() throws IOException {
    put(folder + "a", new byte[(4 << 20) + 1]);
    try (Bucket bucket = open(from());
        InputStream content = bucket.download(folder + "a", null, 0).content()) {
      put(folder + "a", new byte[(4 << 20) + 2]);

      assertThatIOException()
          .isThrownBy(content::readAllBytes)
          .withMessage("ConditionNotMet (status 412)");
    }
  }

  @Test
  void aConnectionStringGivesWayToTheEndpointAndReachesOtherEngines() {
    put("a", "rows");
    String from =
        "{files: '%s', endpoint: '%s', connection_string: '%s'}"
            .formatted(
                root(),
                AzuriteServer.endpoint(port()),
                "AccountName=weir;AccountKey=" + key() + ";EndpointSuffix=invalid");
    try (Bucket bucket = open(from)) {
      assertThat(bucket.size(folder + "a", null)).isEqualTo(4);
      assertThat(bucket.ioProperties())
          .containsEntry("adls.auth.shared-key.account.name", "weir")
          .containsEntry("adls.auth.shared-key.account.key", key());
    }
  }

  @Test
  void aConnectionStringOfAnotherAccountIsRefused() {
    String from =
        "{files: '%s', connection_string: 'AccountName=other;AccountKey=%s;EndpointSuffix=invalid'}"
            .formatted(root(), key());
    assertThatThrownBy(() -> open(from)).hasMessageContaining("is for the account other");
  }

  @Test
  void anExpiredSignatureIsExplainedAndNotShown() {
    String signature = signature(OffsetDateTime.now(ZoneOffset.UTC).minusHours(1));
    String from =
        "{files: '%s', endpoint: '%s', sas_token: '?%s'}"
            .formatted(root(), AzuriteServer.endpoint(port()), signature);
    try (Bucket bucket = open(from)) {
      assertThatThrownBy(() -> bucket.list(folder, Bucket.Depth.ALL, null))
          .hasMessageContaining("(status 403). The ")
          .hasMessageNotContaining("sig=");
    }
  }

  private static String signature(OffsetDateTime end) {
    return SERVER
        .get()
        .container()
        .generateSas(
            new BlobServiceSasSignatureValues(end, BlobContainerSasPermission.parse("rl")));
  }

  private Bucket open(String from) {
    return new AzureBuckets(2)
        .open(SignInTest.remote(from), new Access(project, Map.of(), new Cancellation(), 0));
  }

  @Test
  void signsInWithASignatureOrAConnectionString() throws IOException {
    put("a.csv", "n\n1\n");
    String endpoint = AzuriteServer.endpoint(SERVER.get().port());
    String signature = signature(OffsetDateTime.now(ZoneOffset.UTC).plusHours(1));
    String connection =
        "DefaultEndpointsProtocol=http;AccountName=%s;AccountKey=%s;BlobEndpoint=%s"
            .formatted(AzuriteServer.ACCOUNT, key(), endpoint);
    try (Harbour harbour = new Harbour()) {
      for (String way : List.of("sas_token: '" + signature, "connection_string: '" + connection)) {
        String load =
            "from: {files: '%s%s', settle: 0, endpoint: '%s', %s'}"
                .formatted(root(), folder, endpoint, way);
        assertThat(harbour.dock().result(load)).isEqualTo("1");
      }
    }
  }
}
