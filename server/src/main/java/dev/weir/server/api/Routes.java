package dev.weir.server.api;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.weir.base.Json;
import dev.weir.project.settings.Secrets;
import dev.weir.server.access.Role;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Gathers the API's operations. */
final class Routes {
  private static final ObjectMapper WRITER =
      Json.MAPPER
          .copy()
          .registerModule(new SimpleModule().addSerializer(Optional.class, new Unwrapper()));

  private final Secrets secrets;
  private final List<Operation> operations = new ArrayList<>();

  @SuppressWarnings(
      "rawtypes") // A serializer is registered for a class, which has no type argument.
  private static final class Unwrapper extends JsonSerializer<Optional> {
    @Override
    public void serialize(Optional value, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      provider.defaultSerializeValue(value.isPresent() ? value.get() : null, json);
    }
  }

  /** An operation that still lacks its work. */
  final class Draft<T extends Record> {
    private final HandlerType method;
    private final String path;
    private final Class<T> input;
    private String id = "";
    private String summary = "";
    private Role role;
    private HttpStatus status = HttpStatus.OK;

    private Draft(HandlerType method, String path, Class<T> input, Role role) {
      this.method = method;
      this.path = path;
      this.input = input;
      this.role = role;
    }

    Draft<T> named(String operationId, String sentence) {
      id = operationId;
      summary = sentence;
      return this;
    }

    Draft<T> openToViewers() {
      role = Role.VIEWER;
      return this;
    }

    /** Says that the work goes on after the answer. */
    Draft<T> inBackground() {
      status = HttpStatus.ACCEPTED;
      return this;
    }

    <R> void answers(Class<R> output, Function<Call<T>, R> work) {
      add(
          output,
          call -> {
            JsonNode answer = WRITER.valueToTree(work.apply(call));
            call.request()
                .status(status)
                .contentType("application/json")
                .result(Json.write(answer, secrets::mask));
          });
    }

    void sendsFile(Consumer<Call<T>> work) {
      add(byte[].class, work);
    }

    private void add(Class<?> output, Consumer<Call<T>> work) {
      operations.add(
          new Operation(
              method,
              path,
              id,
              summary,
              role,
              input,
              output,
              status,
              request -> work.accept(new Call<>(request, Inputs.read(request, input)))));
    }
  }

  Routes(Secrets secrets) {
    this.secrets = secrets;
  }

  Draft<Call.Nothing> get(String path) {
    return get(path, Call.Nothing.class);
  }

  <T extends Record> Draft<T> get(String path, Class<T> parameters) {
    return new Draft<>(HandlerType.GET, "/api" + path, parameters, Role.VIEWER);
  }

  Draft<Call.Nothing> post(String path) {
    return post(path, Call.Nothing.class);
  }

  /** For operators only, unless it is opened. */
  <T extends Record> Draft<T> post(String path, Class<T> body) {
    return new Draft<>(HandlerType.POST, "/api" + path, body, Role.OPERATOR);
  }

  List<Operation> operations() {
    return List.copyOf(operations);
  }
}
