"""From a source's files to a corpus: readers, identity, splits and the audit."""
