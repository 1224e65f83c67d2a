"""Experiments with decision trees and forests."""
