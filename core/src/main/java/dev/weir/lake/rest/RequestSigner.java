package dev.weir.lake.rest;

import org.apache.iceberg.rest.auth.AuthManager;

/** What the S3 module provides for catalogs that want AWS Signature Version 4. */
public interface RequestSigner {
  /** Signs each request that another way of signing in has prepared. */
  AuthManager signing(AuthManager delegate);
}
