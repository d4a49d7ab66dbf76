package io.lakelab.environment.existing;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lakelab.catalog.CatalogAccess;
import io.lakelab.engine.Account;
import io.lakelab.engine.Role;
import io.lakelab.engine.trino.TrinoAccess;
import io.lakelab.input.TextFile;
import io.lakelab.input.YamlNode;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Secrets;
import io.lakelab.storage.StorageAccess;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an environment file, and marks its secrets as it goes. */
public final class EnvironmentFile {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\$\\{|\\$\\{([^}]*)}");
  private static final Pattern SECRET_KEY =
      Pattern.compile(
          "(?i).*(secret|password|passwd|access[.-]key|api[.-]?key|authorization|(credential|token)$).*");

  private static final String[] SECTIONS = {
    "name",
    "ca-certificate",
    "storage",
    "catalog",
    "trino",
    "spark",
    "shared",
    "classmate",
    "manager"
  };

  private final YamlNode root;
  private final Map<String, String> absent = new LinkedHashMap<>();

  private final Collection<String> people;

  private EnvironmentFile(YamlNode root, Collection<String> people) {
    this.root = root;
    this.people = people;
  }

  /**
   * Reads the file, taking each {@code ${NAME}} from a function that answers null if it is unset.
   */
  public static EnvironmentConfig read(Path file, Function<String, @Nullable String> variables) {
    return read(file, variables, List.of());
  }

  /** The same for a row of a roster, whose people have these names. */
  static EnvironmentConfig read(
      Path file, Function<String, @Nullable String> variables, Collection<String> people) {
    YamlNode root = YamlNode.read(file).expanding((text, place) -> expand(text, variables, place));
    return new EnvironmentFile(root.allow(SECTIONS), people).read(file);
  }

  /** The names of the variables that the file uses. */
  public static Set<String> variables(Path file) {
    return VARIABLE
        .matcher(TextFile.read(file).replaceAll("(?m)(^|\\s)#.*", ""))
        .results()
        .map(match -> match.group(1))
        .filter(Objects::nonNull)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private EnvironmentConfig read(Path file) {
    Map<Role, Account> accounts = new EnumMap<>(Role.class);
    Map<Role, TrinoAccess> trino = new EnumMap<>(Role.class);
    boolean hasTrino = isDescribed("trino");
    for (Role role : Role.values()) {
      if (role == Role.LEARNER || isDescribed(role.key())) {
        YamlNode own =
            role == Role.LEARNER ? root : root.at(role.key()).allow("storage", "catalog", "trino");
        Account account = account(own);
        accounts.put(role, account);
        if (hasTrino) {
          trino.put(role, trino(own, account.catalog().name()));
        }
      }
    }
    if (!hasTrino && !absent.containsKey("trino")) {
      throw root.at("trino").error("trino is missing. Describe it, or write \"trino: absent\".");
    }
    EnvironmentConfig.Shared shared =
        isDescribed("shared")
            ? new EnvironmentConfig.Shared(
                root.at("shared").allow("bucket", "catalog").at("bucket").text(),
                root.at("shared").at("catalog").text())
            : null;
    YamlNode aliases = root.at("catalog").at("aliases");
    return new EnvironmentConfig(
        file,
        root.at("name").text(TextFile.show(file)),
        accounts,
        trino,
        shared,
        absent,
        aliases.isPresent() ? aliases.items().stream().map(YamlNode::text).toList() : null,
        SparkChoice.read(root.at("spark")),
        certificate(root.at("ca-certificate")));
  }

  /** Addresses are the learner's unless an account has its own. Keys and names never are. */
  private Account account(YamlNode own) {
    YamlNode storage =
        own.at("storage")
            .allow("endpoint", "region", "path-style", "bucket", "access-key", "secret-key");
    YamlNode catalog =
        own.at("catalog")
            .allow(
                "type",
                "name",
                "aliases",
                "uri",
                "warehouse",
                "credential",
                "token",
                "scope",
                "realm",
                "vended-credentials",
                "properties");
    String secretKey = Secrets.protect(storage.at("secret-key").text());
    String bucket = storage.at("bucket").matching("[\\w.-]{3,255}", "a bucket's name alone");
    String name = catalog.at("name").matching("[\\w-]+", "the catalog's name in Spark");
    String accessKey = storage.at("access-key").text();
    // Some stores use the account's name as its access key, and it would be masked in every name.
    if (Stream.concat(Stream.of(bucket, name), people.stream())
        .noneMatch(shown -> shown.contains(accessKey))) {
      Secrets.protect(accessKey);
    }
    StorageAccess access =
        new StorageAccess(
            url(inherited(own, "storage", "endpoint"), "https://host:9000", "http", "https"),
            inherited(own, "storage", "region").text("us-east-1"),
            inherited(own, "storage", "path-style").flag().orElse(true),
            accessKey,
            secretKey);
    return new Account(access, bucket, new CatalogAccess(name, catalogProperties(own, access)));
  }

  private Map<String, String> catalogProperties(YamlNode own, StorageAccess storage) {
    Function<String, YamlNode> setting = key -> inherited(own, "catalog", key);
    boolean rest =
        !setting.apply("type").isPresent()
            || setting.apply("type").oneOf(List.of("rest", "hive")).equals("rest");
    Map<String, String> properties = new LinkedHashMap<>(storage.icebergProperties());
    properties.put("type", rest ? "rest" : "hive");
    properties.put(
        "uri",
        (rest
                ? url(setting.apply("uri"), "http://host:8181/api/catalog", "http", "https")
                : url(setting.apply("uri"), "thrift://host:9083", "thrift"))
            .toString());
    if (!rest) {
      // Iceberg's Hive client would otherwise put a new namespace on the local disk.
      properties.put(
          "warehouse", "s3a://%s/warehouse".formatted(own.at("storage").at("bucket").text()));
    }
    for (String key : List.of("warehouse", "scope", "realm")) {
      if (setting.apply(key).isPresent()) {
        properties.put(key.replace("realm", "header.Polaris-Realm"), setting.apply(key).text());
      }
    }

    for (String key : List.of("credential", "token")) {
      YamlNode secret = own.at("catalog").at(key);
      if (secret.isPresent()) {
        properties.put(key, protect(secret.text()));
      }
    }
    if (setting.apply("vended-credentials").flag().orElse(false)) {
      // With the account's keys beside them, a catalog that vends nothing would go unnoticed.
      properties.keySet().removeAll(Set.of("s3.access-key-id", "s3.secret-access-key"));
      properties.put(CatalogAccess.DELEGATION, "vended-credentials");
    }
    properties.putAll(
        Maps.filterKeys(
            properties(root.at("catalog").at("properties")),
            key -> !SECRET_KEY.matcher(key).matches()));
    properties.putAll(properties(own.at("catalog").at("properties")));
    return properties;
  }

  private TrinoAccess trino(YamlNode own, String catalog) {
    YamlNode yaml = own.at("trino").allow("url", "user", "password", "token", "catalog");
    URI url = url(inherited(own, "trino", "url"), "https://host:8443", "http", "https");
    Map<String, String> properties = new LinkedHashMap<>(Map.of("user", yaml.at("user").text()));
    for (String key : List.of("password", "token")) {
      YamlNode secret = yaml.at(key);
      if (secret.isPresent()) {
        properties.put(key.replace("token", "accessToken"), Secrets.protect(secret.text()));
        if (!url.getScheme().equals("https")) {
          throw secret.error(
              "Trino takes a %s over https only, and trino.url is http.".formatted(key));
        }
      }
    }

    return new TrinoAccess(url, properties, yaml.at("catalog").text(catalog));
  }

  private YamlNode inherited(YamlNode own, String section, String key) {
    return own.at(section).at(key).isPresent() ? own.at(section).at(key) : root.at(section).at(key);
  }

  /** Whether the file describes a part. If it declares the part absent, the reason is kept. */
  private boolean isDescribed(String key) {
    YamlNode part = root.at(key);
    String declared = "The environment file declares %s absent".formatted(key);
    if (part.isText()) {
      part.matching("absent", "its settings, or the word absent");
      absent.put(key, declared);
    } else if (part.at("absent").isPresent()) {
      absent.put(key, declared + ": " + part.allow("absent").at("absent").text());
    }
    return part.isPresent() && !absent.containsKey(key);
  }

  /** Settings that are passed through. Those whose names suggest a secret are masked. */
  static Map<String, String> properties(YamlNode yaml) {
    Map<String, String> properties = yaml.textMap();
    properties.forEach(
        (key, value) -> {
          if (SECRET_KEY.matcher(key).matches() && !value.matches("true|false")) {
            protect(value);
          }
        });
    return properties;
  }

  /** A URL. A malformed one is not quoted, since it may hold a password. */
  static URI url(YamlNode yaml, String example, String... schemes) {
    LakelabException malformed =
        yaml.error("%s is not a URL such as %s.".formatted(yaml.name(), example));
    try {
      URI url = new URI(CharMatcher.is('/').trimTrailingFrom(yaml.text()));
      if (url.getScheme() == null
          || !List.of(schemes).contains(url.getScheme())
          || url.getHost() == null
          || url.getPort() > 65535) {
        throw malformed;
      }
      if (url.getUserInfo() != null) {
        throw yaml.error(
            "%s holds a user name or password. Give them in keys of their own."
                .formatted(yaml.name()));
      }
      return url;
    } catch (URISyntaxException e) {
      throw malformed;
    }
  }

  private static @Nullable Path certificate(YamlNode yaml) {
    if (yaml.isPresent() && PrivateCaTrust.certificatesIn(yaml.path()).isEmpty()) {
      throw yaml.error(
          "ca-certificate must be a PEM file of certificates, and %s is not."
              .formatted(yaml.path()));
    }
    return yaml.isPresent() ? yaml.path() : null;
  }

  /**
   * Masks a secret, and also the part after the colon of {@code id:secret} or the space of {@code
   * Bearer token}.
   */
  @CanIgnoreReturnValue
  private static String protect(String secret) {
    Secrets.protect(secret.replaceFirst("^[^: ]*[: ]", ""));
    return Secrets.protect(secret);
  }

  private static String expand(
      String text, Function<String, @Nullable String> variables, YamlNode place) {
    return VARIABLE
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(variable(match.group(1), variables, place)));
  }

  /** A doubled dollar sign names no variable, and stands for a single one. */
  private static String variable(
      @Nullable String name, Function<String, @Nullable String> variables, YamlNode place) {
    String value = name == null ? "${" : variables.apply(name);
    if (Strings.isNullOrEmpty(value)) {
      throw place.error(
          "The variable %s, which %s needs, is %s."
              .formatted(name, place.name(), value == null ? "not set" : "empty"));
    }
    return value;
  }
}
