"""Groups in geochemical data: a dozen simulated drill cores by hand, then the Kola survey."""
