package org.example;

import io.lakelab.junit.Labs;

/** Runs every lab under features/. */
class LabsIT extends Labs {}
