package io.lakelab.environment.existing;

import static java.util.Objects.requireNonNullElse;

import io.lakelab.engine.Account;
import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Role;
import io.lakelab.engine.spark.SparkEngine;
import io.lakelab.engine.trino.TrinoAccess;
import io.lakelab.lab.Lab;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An environment file's addresses, as one lab sees them. */
record ExistingEndpoints(EnvironmentConfig lakehouse, Lab lab, SparkEngine spark)
    implements Endpoints {
  @Override
  public Account account(Role role) {
    return lakehouse.require(role.key(), lakehouse.accounts().get(role));
  }

  @Override
  public Set<Role> roles() {
    return lakehouse.accounts().keySet();
  }

  @Override
  public String sharedBucket() {
    return lakehouse.require("shared", lakehouse.shared()).bucket();
  }

  @Override
  public String sharedCatalog() {
    return lakehouse.require("shared", lakehouse.shared()).catalog();
  }

  @Override
  public List<String> aliases() {
    return requireNonNullElse(lakehouse.aliases(), lab.names().aliases());
  }

  @Override
  public TrinoAccess trino(Role role) {
    return lakehouse.require("trino", lakehouse.trino().get(role));
  }

  @Override
  public Map<String, String> sparkSettings(Role role) {
    if (role == Role.LEARNER && lakehouse.spark().ownSettings()) {
      return FEW_RETRIES;
    }
    Map<String, String> settings = new LinkedHashMap<>(Endpoints.super.sparkSettings(role));
    if (lakehouse.spark().mode() != SparkChoice.Mode.LOCAL) {
      // An executor or a Connect server has no file system for each key, as the worker has.
      settings.put("fs.s3a.impl.disable.cache", "true");
    }
    return settings;
  }
}
