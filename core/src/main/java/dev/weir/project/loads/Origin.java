package dev.weir.project.loads;

import java.util.List;

/** The checked {@code from} of a load: where its rows come from. It is immutable. */
public interface Origin {
  /** The settings that decide which rows the source gives. They hold no secret. */
  List<String> definition();

  /** Throws a problem if the rest of the load does not suit this source. */
  default void check(LoadDefinition load) {}
}
