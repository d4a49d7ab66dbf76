package io.lakelab.environment.existing;

import io.lakelab.engine.Account;
import io.lakelab.engine.Journal;
import io.lakelab.engine.Location;
import io.lakelab.engine.Role;
import io.lakelab.engine.Scope;
import io.lakelab.engine.Site;
import io.lakelab.engine.Storage;
import io.lakelab.process.Terminal;
import java.time.Duration;
import java.util.List;

/** A lake that has not been given back, known by its ledger. */
public final class Leftover {
  private final Ledger ledger;
  private final Location folder;
  private final Loan loan;

  private Leftover(Ledger ledger, Location folder, Loan loan) {
    this.ledger = ledger;
    this.folder = folder;
    this.loan = loan;
  }

  /** A folder without a ledger is not the kit's, whatever its name. */
  static List<Leftover> findAll(Site site, Terminal terminal, boolean sparkMayDiffer) {
    Account learner = site.account(Role.LEARNER);
    try (Storage storage = new Storage(learner.storage(), Duration.ofSeconds(30), new Journal())) {
      return storage.folders(new Location(learner.bucket(), Scope.MARK)).stream()
          .filter(
              folder ->
                  folder.key().matches(Scope.MARK + "[0-9a-f]{12}/")
                      && storage.beginning(folder.resolve(Ledger.FILE), 1).isPresent())
          .flatMap(
              folder ->
                  Ledger.parse(
                          storage.readText(folder.resolve(Ledger.FILE)),
                          folder.key().replace("/", ""))
                      .stream()
                      .map(
                          ledger ->
                              new Leftover(
                                  ledger,
                                  folder,
                                  new Loan(
                                      site,
                                      Scope.of(ledger.namespace(), folder.key().replace("/", "")),
                                      ledger,
                                      terminal,
                                      sparkMayDiffer))))
          .toList();
    }
  }

  /** Whether its run is still going, or may be, on another machine. */
  public boolean mayBeInUse() {
    return ledger.mayBeInUse();
  }

  public void remove() {
    loan.reclaim();
  }

  @Override
  public String toString() {
    return "the namespace %s and %s, made at %s"
        .formatted(ledger.namespace(), folder, ledger.started());
  }
}
