package dev.weir.connectors.azure;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpClientProvider;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.util.BinaryData;
import com.azure.core.util.CoreUtils;
import java.net.URI;
import java.net.http.HttpClient.Version;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Carries the SDK's requests with the JDK's client, in place of Netty. Each answer is held whole,
 * which suits pages of a listing and chunks of a file.
 */
public final class JdkTransport implements HttpClientProvider {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final int ANSWER_SECONDS = 300;

  /** The JDK's client writes these itself, and refuses them. */
  private static final Set<String> OWN_HEADERS =
      Set.of("connection", "content-length", "expect", "host", "upgrade");

  @Override
  public HttpClient createInstance() {
    java.net.http.HttpClient client =
        java.net.http.HttpClient.newBuilder()
            .version(Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();
    return request ->
        Mono.fromFuture(
            () ->
                client
                    .sendAsync(translated(request), BodyHandlers.ofByteArray())
                    .orTimeout(ANSWER_SECONDS, TimeUnit.SECONDS)
                    .thenApply(answer -> new Answer(request, answer)));
  }

  private static java.net.http.HttpRequest translated(HttpRequest request) {
    BinaryData body = request.getBodyAsBinaryData();
    java.net.http.HttpRequest.Builder builder =
        java.net.http.HttpRequest.newBuilder(URI.create(request.getUrl().toString()))
            .method(
                request.getHttpMethod().name(),
                body == null
                    ? BodyPublishers.noBody()
                    : BodyPublishers.ofByteArray(body.toBytes()));
    request.getHeaders().stream()
        .filter(header -> !OWN_HEADERS.contains(header.getName().toLowerCase(Locale.ROOT)))
        .forEach(header -> builder.header(header.getName(), header.getValue()));
    return builder.build();
  }

  private static final class Answer extends HttpResponse {
    private final int status;
    private final HttpHeaders headers;
    private final byte[] body;

    Answer(HttpRequest request, java.net.http.HttpResponse<byte[]> answer) {
      super(request);
      this.status = answer.statusCode();
      this.headers = new HttpHeaders().setAll(answer.headers().map());
      this.body = answer.body();
    }

    @Override
    public int getStatusCode() {
      return status;
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract all the same.
    public String getHeaderValue(String name) {
      return headers.getValue(HttpHeaderName.fromString(name));
    }

    @Override
    public HttpHeaders getHeaders() {
      return headers;
    }

    @Override
    public BinaryData getBodyAsBinaryData() {
      return BinaryData.fromBytes(body);
    }

    @Override
    public Flux<ByteBuffer> getBody() {
      return Flux.defer(() -> Flux.just(ByteBuffer.wrap(body)));
    }

    @Override
    public Mono<byte[]> getBodyAsByteArray() {
      return body.length == 0 ? Mono.empty() : Mono.just(body);
    }

    @Override
    public Mono<String> getBodyAsString() {
      String type = headers.getValue(HttpHeaderName.CONTENT_TYPE);
      return getBodyAsByteArray().map(bytes -> CoreUtils.bomAwareToString(bytes, type));
    }

    @Override
    public Mono<String> getBodyAsString(Charset charset) {
      return getBodyAsByteArray().map(bytes -> new String(bytes, charset));
    }
  }
}
