package io.lakelab;

import io.lakelab.junit.Labs;

/** What {@code mvn verify} runs: every lab under features/. */
class LabsIT extends Labs {}
