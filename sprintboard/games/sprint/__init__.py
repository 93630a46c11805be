"""Sprint planning: investigate a faulty sprint, repair it and finalize it."""
