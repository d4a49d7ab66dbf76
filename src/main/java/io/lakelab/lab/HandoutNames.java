package io.lakelab.lab;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/**
 * The names that a lab's handout uses. Features never spell them.
 *
 * @param aliases other names that Spark knows the learner's catalog by
 */
@RecordBuilder
public record HandoutNames(
    String learner,
    String bucket,
    String catalog,
    List<String> aliases,
    List<String> namespaces,
    String sharedBucket,
    String sharedCatalog)
    implements HandoutNamesBuilder.With {
  /** The one that a table's short name is in. */
  public String namespace() {
    return namespaces.get(0);
  }
}
