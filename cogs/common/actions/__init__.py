"""Running an action: admitting its interaction, its transactions, its failures and what it owes."""
