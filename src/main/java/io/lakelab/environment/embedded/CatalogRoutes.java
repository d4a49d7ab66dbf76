package io.lakelab.environment.embedded;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.Endpoint;
import org.apache.iceberg.rest.RESTCatalogProperties.SnapshotMode;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.requests.CreateNamespaceRequest;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.CreateViewRequest;
import org.apache.iceberg.rest.requests.RegisterTableRequest;
import org.apache.iceberg.rest.requests.RenameTableRequest;
import org.apache.iceberg.rest.requests.UpdateNamespacePropertiesRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.jspecify.annotations.Nullable;

/** The endpoints of the REST catalog, each handed to Iceberg's own handler. */
final class CatalogRoutes {
  private static final String SEPARATOR = "\u001f";

  private static final Map<Endpoint, Handler> HANDLERS =
      ImmutableMap.<Endpoint, Handler>builder()
          .put(
              Endpoint.V1_LIST_NAMESPACES,
              (catalog, call) -> CatalogHandlers.listNamespaces(catalog, call.parent()))
          .put(
              Endpoint.V1_CREATE_NAMESPACE,
              (catalog, call) ->
                  CatalogHandlers.createNamespace(catalog, call.as(CreateNamespaceRequest.class)))
          .put(
              Endpoint.V1_LOAD_NAMESPACE,
              (catalog, call) -> CatalogHandlers.loadNamespace(catalog, call.namespace()))
          .put(
              Endpoint.V1_NAMESPACE_EXISTS,
              silent((catalog, call) -> CatalogHandlers.namespaceExists(catalog, call.namespace())))
          .put(
              Endpoint.V1_UPDATE_NAMESPACE,
              (catalog, call) ->
                  CatalogHandlers.updateNamespaceProperties(
                      catalog, call.namespace(), call.as(UpdateNamespacePropertiesRequest.class)))
          .put(
              Endpoint.V1_DELETE_NAMESPACE,
              silent((catalog, call) -> CatalogHandlers.dropNamespace(catalog, call.namespace())))
          .put(
              Endpoint.V1_LIST_TABLES,
              (catalog, call) -> CatalogHandlers.listTables(catalog, call.namespace()))
          .put(Endpoint.V1_CREATE_TABLE, CatalogRoutes::createTable)
          .put(
              Endpoint.V1_LOAD_TABLE,
              (catalog, call) ->
                  CatalogHandlers.loadTable(catalog, call.identifier(), SnapshotMode.ALL))
          .put(
              Endpoint.V1_TABLE_EXISTS,
              silent((catalog, call) -> CatalogHandlers.tableExists(catalog, call.identifier())))
          .put(
              Endpoint.V1_UPDATE_TABLE,
              (catalog, call) ->
                  CatalogHandlers.updateTable(
                      catalog, call.identifier(), call.as(UpdateTableRequest.class)))
          .put(Endpoint.V1_DELETE_TABLE, silent(CatalogRoutes::dropTable))
          .put(
              Endpoint.V1_RENAME_TABLE,
              silent(
                  (catalog, call) ->
                      CatalogHandlers.renameTable(catalog, call.as(RenameTableRequest.class))))
          .put(
              Endpoint.V1_REGISTER_TABLE,
              (catalog, call) ->
                  CatalogHandlers.registerTable(
                      catalog, call.namespace(), call.as(RegisterTableRequest.class)))
          .put(
              Endpoint.V1_LIST_VIEWS,
              (catalog, call) -> CatalogHandlers.listViews(catalog, call.namespace()))
          .put(
              Endpoint.V1_CREATE_VIEW,
              (catalog, call) ->
                  CatalogHandlers.createView(
                      catalog, call.namespace(), call.as(CreateViewRequest.class)))
          .put(
              Endpoint.V1_LOAD_VIEW,
              (catalog, call) -> CatalogHandlers.loadView(catalog, call.identifier()))
          .put(
              Endpoint.V1_VIEW_EXISTS,
              silent((catalog, call) -> CatalogHandlers.viewExists(catalog, call.identifier())))
          .put(
              Endpoint.V1_UPDATE_VIEW,
              (catalog, call) ->
                  CatalogHandlers.updateView(
                      catalog, call.identifier(), call.as(UpdateTableRequest.class)))
          .put(
              Endpoint.V1_DELETE_VIEW,
              silent((catalog, call) -> CatalogHandlers.dropView(catalog, call.identifier())))
          .put(
              Endpoint.V1_RENAME_VIEW,
              silent(
                  (catalog, call) ->
                      CatalogHandlers.renameView(catalog, call.as(RenameTableRequest.class))))
          .buildOrThrow();

  private interface Handler {
    @Nullable Object answer(JdbcCatalog catalog, Call call) throws IOException;
  }

  private interface Action {
    void run(JdbcCatalog catalog, Call call) throws IOException;
  }

  /**
   * A request whose path is {@code v1/warehouse/namespaces/namespace/tables/table} or a start of
   * it.
   */
  record Call(String method, List<String> path, Map<String, String> query, String body) {
    String warehouse() {
      return path.size() > 1 ? RESTUtil.decodeString(path.get(1)) : "";
    }

    boolean writes() {
      return !method.equals("GET") && !method.equals("HEAD");
    }

    Namespace namespace() {
      return split(RESTUtil.decodeString(path.get(3)));
    }

    Namespace parent() {
      return query.getOrDefault("parent", "").isEmpty()
          ? Namespace.empty()
          : split(query.getOrDefault("parent", ""));
    }

    TableIdentifier identifier() {
      return TableIdentifier.of(namespace(), RESTUtil.decodeString(path.get(5)));
    }

    <T> T as(Class<T> type) throws IOException {
      return CatalogServer.JSON.readValue(body, type);
    }

    Endpoint endpoint() {
      List<String> shape = new ArrayList<>(path);
      if (shape.size() > 1) {
        shape.set(1, "{prefix}");
      }
      if (shape.size() > 3 && shape.get(2).equals("namespaces")) {
        shape.set(3, "{namespace}");
      }
      if (shape.size() > 5) {
        shape.set(5, shape.get(4).equals("views") ? "{view}" : "{table}");
      }
      return Endpoint.create(method, "/" + String.join("/", shape));
    }

    private static Namespace split(String levels) {
      return Namespace.of(levels.split(SEPARATOR, -1));
    }
  }

  private CatalogRoutes() {}

  static ConfigResponse configuration(String warehouse) {
    return ConfigResponse.builder()
        .withOverride("prefix", RESTUtil.encodeString(warehouse))
        .withEndpoints(List.copyOf(HANDLERS.keySet()))
        .build();
  }

  /** The body of the reply, or null if it has none. */
  static @Nullable Object answer(JdbcCatalog catalog, Call call) throws IOException {
    Handler handler = HANDLERS.get(call.endpoint());
    if (handler == null) {
      throw new UnsupportedOperationException("This catalog does not serve " + call.endpoint());
    }
    return handler.answer(catalog, call);
  }

  private static LoadTableResponse createTable(JdbcCatalog catalog, Call call) throws IOException {
    CreateTableRequest request = call.as(CreateTableRequest.class);
    CatalogHandlers.namespaceExists(catalog, call.namespace());
    return request.stageCreate()
        ? CatalogHandlers.stageTableCreate(catalog, call.namespace(), request)
        : CatalogHandlers.createTable(catalog, call.namespace(), request);
  }

  private static void dropTable(JdbcCatalog catalog, Call call) {
    if (Boolean.parseBoolean(call.query().get("purgeRequested"))) {
      CatalogHandlers.purgeTable(catalog, call.identifier());
    } else {
      CatalogHandlers.dropTable(catalog, call.identifier());
    }
  }

  private static Handler silent(Action action) {
    return (catalog, call) -> {
      action.run(catalog, call);
      return null;
    };
  }
}
