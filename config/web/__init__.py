"""What every request and answer passes through: headers, compression, static files and error pages."""
