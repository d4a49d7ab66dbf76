# Checks a course's labs on each pull request. Findings appear as annotations on their lines.
# Put it in .github/workflows/ of a repository that has lakelab's launcher and pom.xml at its root.
name: labs
on: [pull_request]

jobs:
  release:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      # Spark needs JDK 17 and Trino JDK 25. lakelab finds both.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: |
            25
            17
          cache: maven
      # For PySpark, which lakelab installs into its cache.
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/lakelab/tools
          key: lakelab-tools-${{ hashFiles('features/*/lab.yaml') }}
      # Solutions and mistakes run under bubblewrap, which Ubuntu 24.04 restricts by default.
      - run: |
          sudo apt-get update && sudo apt-get install -y bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ./lakelab release
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: release-report
          path: reports/release
