"""From pupils' hand-ins to marks. The window and `nnsim grade` both use this."""
