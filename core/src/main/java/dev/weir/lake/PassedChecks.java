package dev.weir.lake;

import java.util.Map;

/** The fingerprint with which each test last passed, so that its result can be reused. */
public final class PassedChecks {
  /** Each test's id with its fingerprint. */
  public Map<String, String> read() { throw new UnsupportedOperationException(); }

  /** Stores fingerprints by test id, in place of those tests' earlier ones. */
  public void record(Map<String, String> fingerprints) { throw new UnsupportedOperationException(); }
}
