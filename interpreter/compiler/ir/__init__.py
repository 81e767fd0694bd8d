"""The integer IR: what the lowering writes and the back ends translate. It knows no boards."""
