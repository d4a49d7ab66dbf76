package io.lakelab.engine;

import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.catalog.CatalogAccess;
import io.lakelab.catalog.CatalogClient;
import io.lakelab.catalog.RestCatalogClient;
import io.lakelab.engine.spark.SparkCatalogClient;
import io.lakelab.engine.spark.SparkClient;
import io.lakelab.engine.spark.SparkConnector;
import io.lakelab.lab.Lab;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageClient;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * What one scenario works on: a lakehouse's addresses and keys, and names of its own. Clients are
 * opened when first used. Short names and placeholders always mean the learner's things, whoever
 * acts.
 */
@API(status = API.Status.STABLE)
public final class Lake implements AutoCloseable {
  private final Endpoints endpoints;
  private final LakeNames lakeNames;

  private final Keeper keeper;
  private final Connector.Terms terms;
  private final LakeReader reader;
  private final Map<Role, StorageClient> storages = new EnumMap<>(Role.class);
  private final Map<List<Object>, SqlSession> sessions = new HashMap<>();

  private @Nullable SparkClient inspector;
  private @Nullable CatalogClient catalog;
  private final TableResolver tableResolver = new TableResolver(this);

  private final Set<String> otherNamespaces = new LinkedHashSet<>();
  private boolean usedCatalog;
  private Role actor = Role.LEARNER;

  /** The environment's side of a lease. */
  public interface Keeper {
    /** For a lake that goes when its environment does. */
    Keeper NONE = lake -> {};

    /** The lake has a table in this place. */
    default void sawTable(String location) {}

    /** Someone other than the learner is about to work on the lake. */
    default void sawActor(Role role) {}

    /** The lake is being closed, and its clients still work. */
    void takeBack(Lake lake);
  }

  public Lake(Endpoints endpoints, LakeNames lakeNames, Lab lab, Set<Need> needs, Keeper keeper) {
    this(endpoints, lakeNames, lab, needs, keeper, false);
  }

  private Lake(
      Endpoints endpoints,
      LakeNames lakeNames,
      Lab lab,
      Set<Need> needs,
      Keeper keeper,
      boolean still) {
    this.endpoints = endpoints;
    this.lakeNames = lakeNames;
    this.keeper = keeper;
    this.terms = new Connector.Terms(lakeNames.writes(), lab.stepTimeout(), needs, new Journal());
    this.reader = new LakeReader(this, keeper, still);
  }

  /** A learner's lake under the handout's own names. Its clients refuse every write. */
  public static Lake toLookAt(Endpoints endpoints, Lab lab) {
    return new Lake(endpoints, LakeNames.readOnly(lab), lab, Set.of(), Keeper.NONE, true);
  }

  public TableResolver tableResolver() {
    return tableResolver;
  }

  public LakeReader reader() {
    return reader;
  }

  public Endpoints endpoints() {
    return endpoints;
  }

  public Journal journal() {
    return terms.journal();
  }

  public String namespace() {
    return lakeNames.namespace();
  }

  /** What one of the handout's namespaces is called in this lake. */
  public String namespace(String handoutName) {
    String name = lakeNames.namespaceFor(handoutName);
    otherNamespaces.add(name);
    return name;
  }

  /** The table that a step means by {@code orders} or {@code silver.orders}. */
  public TableResolver.Name nameOf(String table) {
    int dot = table.indexOf('.');
    return new TableResolver.Name(
        dot < 0 ? namespace() : namespace(table.substring(0, dot)), table.substring(dot + 1));
  }

  /** The lake's folder in the learner's bucket. */
  public Location folder() {
    return new Location(endpoints.account(Role.LEARNER).bucket(), lakeNames.prefix());
  }

  public Location sharedFolder() {
    return new Location(endpoints.sharedBucket(), lakeNames.prefix());
  }

  /** The full name of the lake's namespace in an engine. */
  public String namespaceIn(Engine engine) {
    return catalogName(engine) + "." + engine.identifier(namespace());
  }

  /** The full name of one of the lake's tables in an engine. */
  public String table(Engine engine, String name) {
    return nameOf(name).in(this, engine);
  }

  /** Fills in the placeholders of a statement. */
  public String expandSql(Engine engine, String sql) {
    return expand(engine, sql, engine::identifier);
  }

  /** Fills in the placeholders of text that an engine is expected to answer with. */
  public String expand(Engine engine, String text) {
    return expand(engine, text, UnaryOperator.identity());
  }

  /** Acts as someone else from now on, having shown that their own keys work. */
  public void actAs(Role role) {
    Account account = endpoints.account(role);
    keeper.sawActor(role);
    // Without this, a mistyped key would look like a rule that keeps people apart.
    storage(role).list(new Location(account.bucket(), lakeNames.prefix()), 1);
    actor = role;
  }

  public StorageClient storage() {
    return storage(actor);
  }

  public StorageClient storage(Role role) {
    return storages.computeIfAbsent(
        role,
        key ->
            new StorageClient(
                endpoints.account(role).storage(), terms.writes(), terms.limit(), journal()::add));
  }

  public SqlSession session(Engine engine) {
    usedCatalog = true;
    sessions.values().removeIf(session -> !session.isAlive());
    return sessions.computeIfAbsent(
        List.of(engine, actor), key -> engine.connector().open(endpoints, actor, terms));
  }

  /** Runs a statement with placeholders. */
  @CanIgnoreReturnValue
  public Answer ask(Engine engine, String sql) {
    return session(engine).run(expandSql(engine, sql));
  }

  /** The actor's own Spark session. */
  public SparkClient spark() {
    return (SparkClient) session(Engine.SPARK);
  }

  /** A session for the kit's own questions, which neither uses nor disturbs the actor's cache. */
  public SparkClient inspector() {
    if (reader.isStill()) {
      return spark();
    }
    usedCatalog = true;
    if (inspector == null || !inspector.isAlive()) {
      inspector = SparkConnector.openUncached(endpoints, terms);
    }
    return inspector;
  }

  /** The learner's catalog. */
  @CanIgnoreReturnValue
  public CatalogClient catalog() {
    usedCatalog = true;
    if (catalog == null) {
      CatalogAccess access = endpoints.account(Role.LEARNER).catalog();
      catalog =
          access.isRest()
              ? new RestCatalogClient(access, terms.writes(), terms.limit())
              : catalogThroughSpark();
    }
    return catalog;
  }

  /** Whether any client that could reach the catalog has been asked for. */
  public boolean mayHaveUsedCatalog() {
    return usedCatalog;
  }

  /** The catalog that Spark knows by the learner's catalog's name. */
  public CatalogClient catalogThroughSpark() {
    return new SparkCatalogClient(this::inspector, storage(Role.LEARNER), catalogIn(Engine.SPARK));
  }

  /** One of the lake's tables as it is now. */
  public Snapshots snapshots(String table) {
    return tableResolver.snapshots(table);
  }

  /** All of the lake's tables as they are now. */
  public List<Snapshots> tables() {
    return Sets.union(Set.of(namespace()), otherNamespaces).stream()
        .flatMap(tableResolver::tablesOf)
        .flatMap(name -> tableResolver.load(name).stream())
        .toList();
  }

  @Override
  public void close() {
    try {
      keeper.takeBack(this);
    } finally {
      Stream.concat(sessions.values().stream(), Stream.ofNullable(inspector))
          .forEach(SqlSession::close);
      storages.values().forEach(StorageClient::close);
      if (catalog != null) {
        catalog.close();
      }
    }
  }

  String catalogName(Engine engine) {
    return engine.identifier(catalogIn(engine));
  }

  private String catalogIn(Engine engine) {
    return engine.connector().catalog(endpoints);
  }

  private String expand(Engine engine, String text, UnaryOperator<String> asName) {
    return Placeholder.fill(
        text,
        (placeholder, argument) ->
            switch (placeholder) {
              case CATALOG -> asName.apply(catalogIn(engine));
              case ALIAS -> endpoints.aliases().get(0);
              case NAMESPACE -> argument.isEmpty() ? namespace() : namespace(argument);
              case PREFIX -> folder().toString().replaceFirst("/$", "");
              case SHARED_CATALOG -> asName.apply(endpoints.sharedCatalog());
              case SHARED_PREFIX -> sharedFolder().toString().replaceFirst("/$", "");
            });
  }
}
