package io.lakelab.doctor;

import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Engine;
import io.lakelab.engine.Lake;
import io.lakelab.engine.LakeNames;
import io.lakelab.input.TextFile;
import io.lakelab.lab.Lab;
import io.lakelab.result.Diagnosis;
import io.lakelab.result.Exit;
import io.lakelab.result.Failure;
import io.lakelab.result.LakelabException;
import io.lakelab.result.Owner;
import io.lakelab.storage.Location;
import java.util.Set;

/** Looks, without writing, for what a lab expects to be there under its real names. */
final class Prerequisites {
  private Prerequisites() {}

  static void look(Endpoints endpoints, Lab lab, ProbeRunner findings) {
    try (Lake real =
        new Lake(endpoints, LakeNames.readOnly(lab), lab, Set.of(), Lake.Keeper.NONE)) {
      findings.follow(real);
      lab.prerequisites().forEach(needed -> look(real, lab, needed, findings));
    }
  }

  private static void look(Lake real, Lab lab, String needed, ProbeRunner findings) {
    if (needed.equals(Lab.NAMESPACE)) {
      String name = real.namespaceIn(Engine.SPARK);
      String fix = "Run CREATE NAMESPACE %s.".formatted(name);
      findings.check(
          Layer.LAB,
          "The namespace %s exists".formatted(name),
          () ->
              require(
                  real.catalog().hasNamespace(real.namespace()),
                  "namespace " + real.namespace(),
                  fix));
    } else {
      Location object = real.folder().resolve(lab.fixtures().key(needed));
      String fix =
          "Upload %s under that key.".formatted(TextFile.show(lab.fixtures().file(needed)));
      findings.check(
          Layer.LAB,
          object + " is uploaded",
          () -> require(real.storage().stored(object).isPresent(), "object " + object, fix));
    }
  }

  private static void require(boolean found, String what, String fix) {
    if (!found) {

      String cause = "The lab expects it to be there before it starts.";
      throw new LakelabException(
          Failure.of(Owner.ENVIRONMENT, Exit.FAILED, "There is no " + what)
              .explainedBy(new Diagnosis("prerequisite-missing", cause, fix)));
    }
  }
}
