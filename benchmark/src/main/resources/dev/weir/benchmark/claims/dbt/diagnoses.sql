select * from read_csv('landing/diagnoses.csv')
