package dev.weir.project.select;

import dev.weir.base.Event;
import dev.weir.project.manifest.Manifest;

/** What one application of a selector looks at, and who hears its warnings. */
record Scope(
    Manifest manifest,
    IndirectSelection indirect,
    StateComparison state,
    Event.Listener listener) {}
