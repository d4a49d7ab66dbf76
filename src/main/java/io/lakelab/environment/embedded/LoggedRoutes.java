package io.lakelab.environment.embedded;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakelab.engine.Commit;
import io.lakelab.environment.embedded.CatalogRoutes.Call;
import java.io.IOException;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.Endpoint;
import org.apache.iceberg.rest.RESTCatalogProperties.SnapshotMode;
import org.apache.iceberg.rest.requests.RenameTableRequest;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.jspecify.annotations.Nullable;

/** The catalog's endpoints for one signer, with each change to a table written to a log. */
record LoggedRoutes(CommitLog log, Signer signer) implements CatalogServer.Routes {
  @Override
  public @Nullable Object answer(JdbcCatalog catalog, Call call) throws IOException {
    Endpoint endpoint = call.endpoint();
    if (endpoint.equals(Endpoint.V1_LOAD_TABLE)
        && call.namespace().toString().equals(Commit.NAMESPACE)) {
      return LoadTableResponse.builder()
          .withTableMetadata(log.table(call.identifier().name()))
          .build();
    }
    Object answer = CatalogRoutes.answer(catalog, call);
    if (endpoint.equals(Endpoint.V1_DELETE_TABLE)) {
      log.addDrop(call.identifier(), signer);

    } else if (endpoint.equals(Endpoint.V1_RENAME_TABLE)) {
      TableIdentifier renamed = call.as(RenameTableRequest.class).destination();
      log.add(Commit.Kind.RENAME, renamed, metadata(catalog, renamed), signer);
    } else if (call.writes()
        && answer instanceof LoadTableResponse table
        && table.metadataLocation() != null) {
      // A staged table has no location yet, and is logged when it is committed.
      TableIdentifier name =
          endpoint.equals(Endpoint.V1_UPDATE_TABLE)
              ? call.identifier()
              : TableIdentifier.of(call.namespace(), call.as(JsonNode.class).path("name").asText());
      log.add(Commit.Kind.COMMIT, name, table.tableMetadata(), signer);
    }
    return answer;
  }

  private static TableMetadata metadata(JdbcCatalog catalog, TableIdentifier name) {
    return CatalogHandlers.loadTable(catalog, name, SnapshotMode.ALL).tableMetadata();
  }
}
