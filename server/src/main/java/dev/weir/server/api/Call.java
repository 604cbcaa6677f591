package dev.weir.server.api;

import dev.weir.server.access.Caller;
import io.javalin.http.Context;

/** One request to the API, with its parameters or its body read and checked. */
record Call<T>(Context request, T input) {
  /** The input of an operation that takes none. */
  record Nothing() {}

  Caller caller() {
    return Caller.of(request);
  }

  String path(String name) {
    return request.pathParam(name);
  }
}
