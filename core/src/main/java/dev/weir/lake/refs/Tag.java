package dev.weir.lake.refs;

import java.time.Instant;

/** A name for a lake commit, which keeps that commit from expiring. */
public record Tag(String name, long commit, String createdBy, Instant createdAt) {}
