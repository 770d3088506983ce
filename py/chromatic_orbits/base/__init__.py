"""What every layer shares: errors, seeded random numbers and portable arithmetic."""
