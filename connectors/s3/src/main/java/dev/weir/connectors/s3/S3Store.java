package dev.weir.connectors.s3;

import dev.weir.base.WeirException;
import dev.weir.load.files.ObjectStore;
import dev.weir.project.loads.Remote;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.exception.SdkServiceException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;

/** One bucket. An object's version is its entity tag. */
record S3Store(S3Client client, Remote remote) implements ObjectStore {
  @Override
  public Page list(String prefix, @Nullable String token) {
    try {
      ListObjectsV2Response page =
          client.listObjectsV2(
              it -> it.bucket(remote.authority()).prefix(prefix).continuationToken(token));
      List<Entry> entries =
          page.contents().stream()
              .map(it -> new Entry(it.key(), it.size(), it.lastModified(), it.eTag()))
              .toList();
      return new Page(
          entries, Boolean.TRUE.equals(page.isTruncated()) ? page.nextContinuationToken() : null);
    } catch (SdkException failure) {
      throw failure(failure);
    }
  }

  @Override
  public boolean has(Entry entry) {
    return ifUnchanged(
            () ->
                client.headObject(
                    it -> it.bucket(remote.authority()).key(entry.key()).ifMatch(entry.version())))
        .isPresent();
  }

  @Override
  public Optional<InputStream> open(Entry entry) {
    return ifUnchanged(
        () ->
            client.getObject(
                it -> it.bucket(remote.authority()).key(entry.key()).ifMatch(entry.version())));
  }

  private <T> Optional<T> ifUnchanged(Supplier<T> request) {
    try {
      return Optional.of(request.get());
    } catch (SdkException failure) {
      if (ObjectStore.meansChanged(status(failure))) {
        return Optional.empty();
      }
      throw failure(failure);
    } catch (UncheckedIOException failure) {
      throw ObjectStore.failure(remote, 0, failure.toString(), failure);
    }
  }

  private WeirException failure(SdkException failure) {
    return ObjectStore.failure(
        remote, status(failure), String.valueOf(failure.getMessage()), failure);
  }

  private static int status(SdkException failure) {
    return failure instanceof SdkServiceException answer ? answer.statusCode() : 0;
  }

  @Override
  public void close() {
    client.close();
  }
}
