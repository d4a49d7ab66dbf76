package io.lakelab.lab;

import java.util.List;

/**
 * The names that a lab's handout uses. Features never spell them.
 *
 * @param aliases other names that Spark knows the learner's catalog by
 */
public record HandoutNames(
    String learner,
    String bucket,
    String catalog,
    List<String> aliases,
    String namespace,
    String sharedBucket,
    String sharedCatalog) {}
