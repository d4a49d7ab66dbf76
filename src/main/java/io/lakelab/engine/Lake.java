package io.lakelab.engine;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Streams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.catalog.CatalogAccess;
import io.lakelab.catalog.CatalogClient;
import io.lakelab.catalog.RestCatalogClient;
import io.lakelab.lab.Lab;
import io.lakelab.storage.Location;
import io.lakelab.storage.StorageClient;
import io.lakelab.table.Rows;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * What one scenario works on: a lakehouse's addresses and keys, and names of its own. Clients are
 * opened when first used. Short names and placeholders always mean the learner's things, whoever
 * acts.
 */
public final class Lake implements AutoCloseable {
  private final Endpoints endpoints;
  private final LakeNames lakeNames;
  private final Lab lab;
  private final Set<Need> needs;
  private final Keeper keeper;
  private final Journal journal = new Journal();
  private final Map<Role, StorageClient> storages = new EnumMap<>(Role.class);
  private final Map<Role, SparkClient> sparks = new EnumMap<>(Role.class);
  private final Map<Role, TrinoSession> trinos = new EnumMap<>(Role.class);
  private @Nullable SparkClient inspector;
  private @Nullable CatalogClient catalog;
  private final TableResolver tableResolver = new TableResolver(this);
  private final Map<String, Rows> fixedRows = new HashMap<>();
  private final AnswerCache worked = new AnswerCache(Long.MAX_VALUE);
  private boolean still;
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
    this.endpoints = endpoints;
    this.lakeNames = lakeNames;
    this.lab = lab;
    this.needs = needs;
    this.keeper = keeper;
  }

  /**
   * A learner's lake under the handout's own names, whose tables stay as they are while it is open.
   */
  public static Lake toLookAt(Endpoints endpoints, Lab lab) {
    Lake lake = new Lake(endpoints, LakeNames.readOnly(lab), lab, Set.of(), Keeper.NONE);
    lake.still = true;
    return lake;
  }

  public TableResolver tableResolver() {
    return tableResolver;
  }

  /** The rows of a query that names its snapshots, and so need be asked only once. */
  public Rows fixedRows(String sql) {
    return fixedRows.computeIfAbsent(sql, key -> inspector().run(sql).rows());
  }

  /**
   * Works something out once for each key, if the lake stays as it is, and otherwise every time.
   */
  public <T> T once(List<Object> key, Supplier<T> work) {
    return still ? worked.get(key, work) : work.get();
  }

  public Endpoints endpoints() {
    return endpoints;
  }

  public Journal journal() {
    return journal;
  }

  public String namespace() {
    return lakeNames.namespace();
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
    return namespaceIn(engine) + "." + engine.identifier(name);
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
                endpoints.account(role).storage(),
                lakeNames.writes(),
                lab.stepTimeout(),
                journal::add));
  }

  public SqlSession session(Engine engine) {
    return switch (engine) {
      case SPARK -> spark();
      case TRINO ->
          trinos.computeIfAbsent(
              actor,
              role ->
                  new TrinoSession(
                      endpoints.trino(role), lakeNames.writes(), lab.stepTimeout(), journal));
    };
  }

  /** The actor's own session, whose catalog cache is on, as it is for students. */
  public SparkClient spark() {
    sparks.values().removeIf(session -> !session.isAlive());
    return sparks.computeIfAbsent(actor, role -> open(endpoints.sparkSettings(role)));
  }

  /** A session for the kit's own questions, which neither uses nor disturbs the actor's cache. */
  public SparkClient inspector() {
    if (still) {
      return spark();
    }
    if (inspector == null || !inspector.isAlive()) {
      Map<String, String> settings = new LinkedHashMap<>(endpoints.sparkSettings(Role.LEARNER));
      settings.put(
          "spark.sql.catalog.%s.cache-enabled".formatted(catalogIn(Engine.SPARK)), "false");
      inspector = open(settings);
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
              ? new RestCatalogClient(access, lakeNames.writes(), lab.stepTimeout())
              : catalogThroughSpark();
    }
    return catalog;
  }

  /** Whether any client that could reach the catalog has been asked for. */
  public boolean mayHaveUsedCatalog() {
    return usedCatalog || !trinos.isEmpty();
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
    return catalog().tables(namespace()).stream()
        .flatMap(name -> tableResolver.load(new TableResolver.Name(namespace(), name)).stream())
        .toList();
  }

  @Override
  public void close() {
    try {
      keeper.takeBack(this);
    } finally {
      Streams.concat(
              sparks.values().stream(), trinos.values().stream(), Stream.ofNullable(inspector))
          .forEach(SqlSession::close);
      storages.values().forEach(StorageClient::close);
      if (catalog != null) {
        catalog.close();
      }
    }
  }

  /**
   * A rubric asks many questions of each snapshot, so the kit's own Spark reads a small one only
   * once.
   */
  public String snapshotRelation(TableResolver.Name table, Snapshot snapshot) {
    String relation =
        "%s VERSION AS OF %d".formatted(table.in(this, Engine.SPARK), snapshot.snapshotId());
    return still && endpoints.spark().isTunable() && Snapshots.isSmall(snapshot)
        ? inspector().hold(relation)
        : relation;
  }

  /** Whether the lake's tables stay as they are while it is open. */
  public boolean isStill() {
    return still;
  }

  String catalogName(Engine engine) {
    return engine.identifier(catalogIn(engine));
  }

  Optional<TableMetadata> metadata(TableResolver.Name name) {
    Optional<TableMetadata> metadata =
        once(List.of(name), () -> catalog().load(name.namespace(), name.table()));
    metadata.ifPresent(loaded -> keeper.sawTable(loaded.location()));
    return metadata;
  }

  private SparkClient open(Map<String, String> accountSettings) {
    usedCatalog = true;
    Map<String, String> settings = new LinkedHashMap<>();
    if (endpoints.spark().isTunable() && !needs.contains(Need.STOCK_SETTINGS)) {
      settings.putAll(SparkClient.SMALL_DATA);
    }
    settings.putAll(accountSettings);
    return new SparkClient(
        endpoints.spark(), settings, lakeNames.writes(), lab.stepTimeout(), journal);
  }

  private String catalogIn(Engine engine) {
    return engine == Engine.SPARK
        ? endpoints.account(Role.LEARNER).catalog().name()
        : endpoints.trino(Role.LEARNER).catalog();
  }

  private String expand(Engine engine, String text, UnaryOperator<String> asName) {
    return Placeholder.PATTERN
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    switch (Placeholder.of(match.group())) {
                      case CATALOG -> asName.apply(catalogIn(engine));
                      case ALIAS -> endpoints.aliases().get(0);
                      case NAMESPACE -> namespace();
                      case PREFIX -> CharMatcher.is('/').trimTrailingFrom(folder().toString());
                      case SHARED_CATALOG -> asName.apply(endpoints.sharedCatalog());
                      case SHARED_PREFIX ->
                          CharMatcher.is('/').trimTrailingFrom(sharedFolder().toString());
                    }));
  }
}
