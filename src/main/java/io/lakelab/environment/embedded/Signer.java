package io.lakelab.environment.embedded;

/** Whose credential a request to the embedded catalog bears. */
enum Signer {
  /** A learner's own, which their Spark and any other client of theirs use. */
  ACCOUNT,
  TRINO
}
